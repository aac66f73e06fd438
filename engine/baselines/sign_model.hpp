#pragma once

#include <memory>

#include "engine/baselines/learning/trainer.hpp"

// The files that TrainSigns() writes; engine/baselines/README.md describes them.
namespace placegraph::signs {

namespace subway {
class Pipeline;
}

inline constexpr std::string_view kPaperMethod = "paper";
inline constexpr std::string_view kSignModelMagic = "placegraph signs\n";

struct SignModel {
  std::shared_ptr<const CropClassifier> crops;
  std::shared_ptr<const subway::Pipeline> pipeline;  // The same model, if it is the paper method's.
};

std::string EncodeSignModel(std::string_view method, const Trainer& trainer);

// Throws kDamaged, naming `origin`.
SignModel DecodeSignModel(std::string_view bytes, std::string_view origin);

// The model that the options ask for: a user's, or the paper method's built-in one. Empty if they
// ask for neither.
SignModel ChosenSignModel(const SignOptions& options);

}  // namespace placegraph::signs
