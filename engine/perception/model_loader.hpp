#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/runtime/hub/model_folder.hpp"
#include "engine/runtime/session.hpp"
#include "placegraph/see.hpp"

namespace placegraph {

std::vector<hub::Role> WantedRoles(const ImageEngineOptions& options);

// Opens the models that are wanted, and records those that are unavailable.
class ModelLoader {
 public:
  ModelLoader(const ModelOptions& options, std::vector<hub::Role> wanted, const Runtime& runtime);

  // Calls `use` if the role is wanted. If the file or `use` fails, the model counts as missing.
  void Open(hub::Role role, const std::function<void(const Session&)>& use);

  // These throw if it is unavailable.
  Session Load(hub::Role role);
  std::filesystem::path Get(hub::Role role) { return folder_.Get(folder_.catalogue()[role]); }

  const std::vector<std::string>& opened() const { return opened_; }
  const std::vector<MissingModel>& missing() const { return missing_; }

 private:
  const Runtime& runtime_;
  hub::ModelFolder folder_;
  std::vector<std::string> opened_;
  std::vector<MissingModel> missing_;
};

}  // namespace placegraph
