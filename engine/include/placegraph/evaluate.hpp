#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

#include "placegraph/metrics.hpp"
#include "placegraph/placegraph.hpp"
#include "placegraph/read.hpp"

// All calls throw kBadInput for a record with no scene, and if there are no records.
namespace placegraph {

struct EvaluateOptions {
  ReadOptions read;
  // Optional. `total` is 0 when it is not known.
  std::function<void(std::string_view stage, uint64_t done, uint64_t total)> progress;
};

// Compares the engine's answers with the records' scenes, which may be in any spelling. The files
// are streamed.
Evaluation Evaluate(const Engine& engine, const std::vector<std::filesystem::path>& paths,
                    const EvaluateOptions& options = {});

// The same for two engines at once, which may differ in method, graph or anything else.
Comparison Compare(const Engine& first, const Engine& second,
                   const std::vector<std::filesystem::path>& paths,
                   const EvaluateOptions& options = {});

// The same for an engine and another model, whose answers are a table of images and scenes. An
// image that it lacks is unanswered. That model has no confidence.
Comparison CompareWithPredictions(const Engine& engine, const std::filesystem::path& predictions,
                                  const std::vector<std::filesystem::path>& paths,
                                  const EvaluateOptions& options = {});

struct Folds {
  int count = 5;
  uint64_t seed = 0;
};

// Answers each stratified fold from a graph fitted to the others, all in memory, so `engine.graph`
// must be empty. A repeated file, or a repeated record with an id, counts once, as in an ingest.
Evaluation CrossValidate(const EngineOptions& engine,
                         const std::vector<std::filesystem::path>& paths, Folds folds = {},
                         const EvaluateOptions& options = {});

// The same with both methods on each fold's graph: first the learned one, then the paper's.
Comparison CrossValidateMethods(const EngineOptions& engine,
                                const std::vector<std::filesystem::path>& paths, Folds folds = {},
                                const EvaluateOptions& options = {});

}  // namespace placegraph
