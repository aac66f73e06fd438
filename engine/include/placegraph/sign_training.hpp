#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/metrics.hpp"
#include "placegraph/signs.hpp"

// Trains and measures sign classifiers on labelled images. Every call fails by throwing Error.
namespace placegraph {

inline constexpr size_t kMaxTrainingImages = 100'000;

struct SignData {
  // Each is a labels.jsonl, a folder that holds one, or a folder with a folder for each class.
  std::vector<std::filesystem::path> paths;

  // Called for each unreadable image, which is then skipped. If empty, the error is thrown.
  std::function<void(const Error&)> unreadable;

  // `total` is 0 when it is not known. May be empty.
  std::function<void(std::string_view stage, uint64_t done, uint64_t total)> progress;
};

// "lbp-svm" to "daisy-mlp" (Almeida et al. 2019), and "paper" (Lee and Yoon 2012).
std::vector<std::string> SignMethods();

struct SignTraining {
  size_t images = 0;
  size_t held_out = 0;  // Images of the val and test splits, which were not used.
  std::vector<std::string> labels;
};

// Writes `model` whole or not at all. It replaces a sign model, and refuses any other file.
SignTraining TrainSigns(const SignData& data, std::string_view method,
                        const std::filesystem::path& model);

struct SignEvaluation {
  Evaluation evaluation;
  std::string protocol;  // In words, such as "10 grouped folds of the train split".
};

// Scores a model that is already trained: on the test split, else the val split, else everything.
SignEvaluation EvaluateSigns(const SignData& data, const SignOptions& model, bool glyphs);

struct SignFolds {
  std::optional<int> count;  // If empty, a test or val split is scored if there is one; else 10.
  bool random = false;       // Lets the images of a group fall on both sides.
  uint64_t seed = 0;
};

// Trains `method` and scores it on images that it has not seen. Folds leave out the val and test
// splits.
SignEvaluation EvaluateSignMethod(const SignData& data, std::string_view method,
                                  const SignFolds& folds);

// One row of Lee and Yoon's comparison. A rate is empty if it has no images.
struct RecogniserRates {
  std::string recogniser;  // "svm", "hmm" or "hybrid".
  bool verified = false;
  std::optional<double> digit_recognition;  // Of the digits accepted, the share named right.
  std::optional<double> arrow_recognition;  // The same, of all other glyphs.
  std::optional<double> true_positives;     // The share of glyphs accepted.
  std::optional<double> false_positives;    // The share of images labelled none accepted.
};

// Scores the three recognisers, with and without verification, on the images that EvaluateSigns
// takes. `model` is of the paper method, or empty for the built-in one.
std::vector<RecogniserRates> CompareRecognisers(const SignData& data,
                                                const std::filesystem::path& model = {});

}  // namespace placegraph
