#include "engine/perception/model_loader.hpp"

#include <algorithm>

namespace placegraph {
namespace embedded {
std::string_view ModelGraph(std::string_view file);
}  // namespace embedded

namespace {

// Short, since the user is waiting for an answer.
constexpr hub::Patience kPatience = {.stall_seconds = 10, .retry_seconds = 10};

}  // namespace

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

ModelLoader::ModelLoader(const ModelOptions& options, std::vector<hub::Role> wanted,
                         const Runtime& runtime)
    : runtime_(runtime), folder_(options, std::move(wanted), kPatience) {}

Session ModelLoader::Load(hub::Role role) {
  const std::string& graph = folder_.catalogue()[role].graph;
  if (graph.empty()) return runtime_.FromFile(Get(role));
  return runtime_.WithWeights(embedded::ModelGraph(graph), Get(role).parent_path(),
                              /*packs=*/role != hub::kText);
}

void ModelLoader::Open(hub::Role role, const std::function<void(const Session&)>& use) {
  if (std::ranges::count(folder_.wanted(), role) == 0) return;
  const hub::ModelFile& model = folder_.catalogue()[role];
  try {
    use(Load(role));
    opened_.push_back(model.name);
  } catch (const Error& error) {
    missing_.push_back({model.name, error.what(), std::string(hub::kRoles[role].loss)});
  }
}

}  // namespace placegraph
