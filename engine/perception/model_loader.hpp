#pragma once

#include <functional>
#include <vector>

#include "engine/runtime/hub/model_folder.hpp"
#include "placegraph/see.hpp"

namespace placegraph {

// Opens the downloadable models that the options call for, and notes those that cannot be had.
class ModelLoader {
 public:
  explicit ModelLoader(const ImageEngineOptions& options);

  // Calls `open` if the model is called for. If that throws, the model is missing.
  void Open(const hub::ModelFile& model, const char* loss,
            const std::function<void(hub::ModelFolder&)>& open);

  const std::vector<MissingModel>& missing() const { return missing_; }

 private:
  std::vector<hub::ModelFile> wanted_;
  hub::ModelFolder folder_;
  std::vector<MissingModel> missing_;
};

}  // namespace placegraph
