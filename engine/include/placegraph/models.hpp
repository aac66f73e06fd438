#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/error.hpp"

// Third-party models, from their publishers' repositories on huggingface.co. A request holds only a
// file's address, and HF_TOKEN if that is set. HF_ENDPOINT, HF_HUB_OFFLINE and the usual proxy and
// certificate variables are honoured.
namespace placegraph {

struct ModelOptions {
  // By default $PLACEGRAPH_MODELS, or else placegraph/models in the user's cache folder.
  std::filesystem::path folder;
  bool download = false;  // Whether to fetch what the folder lacks.

  // Both are optional. `notify` is called before any download or wait.
  std::function<void(const std::string& message)> notify;
  std::function<void(std::string_view model, uint64_t bytes, uint64_t total)> progress;
};

struct ModelInfo {
  enum class State { kReady, kMissing, kDamaged };

  std::string name;
  std::string purpose;
  std::string repository;
  std::string revision;
  std::string licence;
  uint64_t bytes = 0;
  std::filesystem::path path;
  State state = State::kMissing;
};

// Reads each file to check it. Creates nothing.
std::vector<ModelInfo> ListModels(const std::filesystem::path& folder = {});

// Fetches what is missing or damaged, whatever `options.download` says. Any number of processes may
// do so at once. Tries every model, and then throws kSystem for the first that failed. Only
// `all` adds those for things in your own words, and for `find_objects`.
void GetModels(const ModelOptions& options = {}, bool all = false);

}  // namespace placegraph
