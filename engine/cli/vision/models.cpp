// `models list` and `models get`.
#include <fmt/core.h>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/vision/commands.hpp"
#include "engine/cli/vision/images.hpp"

namespace placegraph::cli {
namespace {

const char* StateName(ModelInfo::State state) {
  using enum ModelInfo::State;
  return state == kReady ? "ready" : state == kMissing ? "missing" : "damaged";
}

class ModelsCommand : public Command {
 public:
  explicit ModelsCommand(bool gets) : gets_(gets) {}

  Options Declare() override {
    Options options = {ModelsOption(&folder_), JsonOption(&json_)};
    if (gets_)
      options.push_back(
          {"--all", &all_, "Also those for free-text search, and for --detect-objects"});
    return options;
  }

  int Run() override {
    if (gets_) GetModels(DownloadingInto(folder_), all_);
    std::vector<std::vector<std::string>> rows = {
        {"model", "for", "size", "licence", "state", "file"}};
    for (const ModelInfo& model : ListModels(folder_)) {
      if (json_) {
        PrintJson({{"name", model.name},
                   {"purpose", model.purpose},
                   {"repository", model.repository},
                   {"revision", model.revision},
                   {"licence", model.licence},
                   {"bytes", model.bytes},
                   {"path", model.path.string()},
                   {"state", StateName(model.state)}});
      }
      rows.push_back({model.name, model.purpose,
                      fmt::format("{:.1f} MB", static_cast<double>(model.bytes) / 1e6),
                      model.licence, StateName(model.state), model.path.string()});
    }
    if (!json_) Print(Table("llrlll", rows));
    return 0;
  }

 private:
  bool gets_;
  std::string folder_;
  bool json_ = false, all_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeModelsList() { return std::make_unique<ModelsCommand>(false); }
std::unique_ptr<Command> MakeModelsGet() { return std::make_unique<ModelsCommand>(true); }

}  // namespace placegraph::cli
