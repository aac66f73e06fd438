#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/runtime/hub/catalogue.hpp"
#include "engine/runtime/hub/download.hpp"
#include "placegraph/models.hpp"

namespace placegraph::hub {

// The models' files, each at FOLDER/OWNER/REPOSITORY/FILE. For one thread.
class ModelFolder {
 public:
  // `wanted` are announced together, before the first is fetched.
  ModelFolder(ModelOptions options, std::vector<Role> wanted, Patience patience);

  const Catalogue& catalogue() const { return catalogue_; }
  const std::vector<Role>& wanted() const { return wanted_; }

  std::filesystem::path PathOf(const ModelFile& model) const;

  bool IsIntact(const ModelFile& model) const;

  // The verified file, fetched first if the options allow it. Errors leave out the model's name.
  std::filesystem::path Get(const ModelFile& model);

 private:
  void Announce(const ModelFile& first);
  void Notify(const std::string& message) const;
  void Fetch(const ModelFile& model);

  ModelOptions options_;
  Catalogue catalogue_;
  std::vector<Role> wanted_;
  Patience patience_;
  bool has_announced_ = false;
  std::optional<Error> unreachable_;
};

}  // namespace placegraph::hub
