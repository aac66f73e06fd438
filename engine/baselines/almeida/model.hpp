#pragma once

#include <memory>

#include "engine/baselines/almeida/descriptors.hpp"
#include "engine/baselines/learning/trainer.hpp"

namespace placegraph::signs::almeida {

enum class Classifier { kSvm, kNeighbours, kPerceptron };

struct Method {
  std::string name;  // Such as "hog-svm".
  Descriptor descriptor;
  Classifier classifier;
};

// The twelve, in the order of the paper's table.
const std::vector<Method>& Methods();
const Method* FindMethod(std::string_view name);

std::unique_ptr<Trainer> MakeTrainer(const Method& method, std::vector<std::string> labels);

// Reads what the trainer wrote.
std::shared_ptr<const CropClassifier> ReadModel(const Method& method, ByteReader& in);

}  // namespace placegraph::signs::almeida
