#include "engine/perception/model_loader.hpp"

#include <algorithm>

namespace placegraph {
namespace embedded {
std::string_view ModelGraph(std::string_view file);
}  // namespace embedded

namespace {

// Short, since the user is waiting for an answer.
constexpr hub::Patience kPatience = {.stall_seconds = 10, .retry_seconds = 10};

std::vector<hub::Role> WantedRoles(const ImageEngineOptions& options) {
  std::vector<hub::Role> wanted;
  if (options.fast) return wanted;
  if (options.judge_room) wanted.push_back(hub::kLook);
  if (options.judge_room && options.find_objects && !options.detector)
    wanted.push_back(hub::kObjects);
  if (options.signs.method != Method::kPaper)
    wanted.insert(wanted.end(), {hub::kWords, hub::kCharacters});
  return wanted;
}

}  // namespace

ModelLoader::ModelLoader(const ImageEngineOptions& options, const Runtime& runtime)
    : runtime_(runtime), folder_(options.models, WantedRoles(options), kPatience) {}

void ModelLoader::Open(hub::Role role, const std::function<void(const Session&)>& use) {
  if (std::ranges::count(folder_.wanted(), role) == 0) return;
  const hub::ModelFile& model = folder_.catalogue()[role];
  try {
    std::string bytes = Load(role);
    use(model.graph.empty()
            ? runtime_.FromBytes(bytes)
            : runtime_.WithWeights(embedded::ModelGraph(model.graph), model.file, bytes));
    opened_.push_back(model.name);
  } catch (const Error& error) {
    missing_.push_back({model.name, error.what(), std::string(hub::kRoles[role].loss)});
  }
}

}  // namespace placegraph
