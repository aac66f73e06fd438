#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/runtime/hub/model_folder.hpp"
#include "engine/runtime/session.hpp"
#include "placegraph/see.hpp"

namespace placegraph {

// Opens the models that the options need, and records those that are unavailable.
class ModelLoader {
 public:
  ModelLoader(const ImageEngineOptions& options, const Runtime& runtime);

  // Calls `use` if the role is needed. If the file or `use` fails, the model counts as missing.
  void Open(hub::Role role, const std::function<void(const Session&)>& use);

  // A model's companion file. Throws if it is unavailable.
  std::string Load(hub::Role role) { return folder_.Load(folder_.catalogue()[role]); }

  const std::vector<std::string>& opened() const { return opened_; }
  const std::vector<MissingModel>& missing() const { return missing_; }

 private:
  const Runtime& runtime_;
  hub::ModelFolder folder_;
  std::vector<std::string> opened_;
  std::vector<MissingModel> missing_;
};

}  // namespace placegraph
