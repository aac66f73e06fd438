#include "engine/perception/model_loader.hpp"

#include <algorithm>

namespace placegraph {
namespace {

// Somebody is waiting for an answer.
constexpr long kPatienceSeconds = 10;

std::vector<hub::ModelFile> Wanted(const ImageEngineOptions& options) {
  std::vector<hub::ModelFile> wanted;
  if (options.fast) return wanted;
  if (options.judge_room) wanted.push_back(hub::kDinov2);
  if (options.judge_room && options.find_objects && !options.detector) wanted.push_back(hub::kDetr);
  if (options.signs.method != Method::kPaper)
    wanted.insert(wanted.end(), {hub::kOcr, hub::kOcrLetters});
  return wanted;
}

}  // namespace

ModelLoader::ModelLoader(const ImageEngineOptions& options)
    : wanted_(Wanted(options)), folder_(options.models, wanted_, kPatienceSeconds) {}

void ModelLoader::Open(const hub::ModelFile& model, const char* loss,
                       const std::function<void(hub::ModelFolder&)>& open) try {
  if (std::ranges::count(wanted_, model.name, &hub::ModelFile::name) > 0) open(folder_);
} catch (const Error& error) {
  missing_.push_back({std::string(model.name), error.what(), loss});
}

}  // namespace placegraph
