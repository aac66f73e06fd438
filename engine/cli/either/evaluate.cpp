#include "placegraph/evaluate.hpp"

#include <climits>
#include <set>

#include "engine/cli/common/evaluation_output.hpp"
#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/either/commands.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph::cli {
namespace {

// Without this, a scene under another name would look like a fault of the model.
void NoteImpossibleScenes(const Engine& engine, const Evaluation& evaluation) {
  constexpr size_t kMaxNamed = 5;
  const std::vector<std::string> scenes = engine.Scenes();
  const std::set<std::string_view> possible(scenes.begin(), scenes.end());
  std::string names;
  size_t count = 0;
  uint64_t records = 0;
  for (const LabelScores& label : evaluation.labels) {
    if (possible.contains(label.label)) continue;
    records += label.support;
    if (++count <= kMaxNamed) names += (count > 1 ? ", " : "") + label.label;
  }
  if (count == 0) return;
  if (count > kMaxNamed) names += fmt::format(" and {} more", count - kMaxNamed);
  PrintNote(fmt::format("Not in the graph, or left out by --scenes, so counted as wrong ({}): {}",
                        Plural(records, "record"), names));
}

void NoteFittedRecords(const Evaluation& evaluation) {
  // The graph keeps only short hashes, of which a few match by chance.
  if (evaluation.fitted_on == 0 || 1000 * evaluation.fitted_on < evaluation.records) return;
  PrintNote(
      fmt::format("The graph was fitted on {} of these {}, by their ids and scenes, so the figures "
                  "are too good; --folds fits afresh",
                  evaluation.fitted_on, Plural(evaluation.records, "record")));
}

class EvaluateCommand : public Command {
 public:
  explicit EvaluateCommand(std::shared_ptr<MediaReader> media) : media_(std::move(media)) {}

  Options Declare() override {
    return Options{Required({"FILE", &paths_,
                             "Observations or photographs with their scenes; - is standard input"}),
                   {"--folds", &folds_, "Cross-validate on the files, in place of a graph", "K"},
                   {"--seed", &seed_, "Choose another split into folds (default: 0)", "N"},
                   {"--compare", &compare_,
                    "Set the learned method beside the paper's, with a paired test"},
                   {"--predictions", &predictions_,
                    "Or beside another model's answers: a table of images and scenes", "FILE"}} +
           engine_.Declare() + read_.DeclareWithScenes() + output_.Declare() +
           (media_ ? media_->Declare() : Options());
  }

  int Run() override {
    output_.Check();
    const bool is_kept = !engine_.Get().graph.empty();  // It may have been taught with --fast.
    EvaluateOptions options = {read_.Get(), TerminalProgress()};
    if (media_) options.read.see = [&](const auto& path) { return media_->See(path, is_kept); };
    if (seed_ != 0 && folds_ == kNoFolds) Fail(kBadOption, "--seed needs --folds");
    const Folds folds = {folds_, static_cast<uint64_t>(seed_)};
    if (!predictions_.empty()) return ComparePredictions(options);
    if (compare_) return CompareMethods(folds, options);
    if (folds_ != kNoFolds) {
      output_.Write(CrossValidate(engine_.Get(), Paths(paths_), folds, options),
                    {Title(fmt::format("{}-fold cross-validation", folds_))});
      return 0;
    }
    const Engine engine(engine_.Get());
    const Evaluation evaluation = Evaluate(engine, Paths(paths_), options);
    output_.Write(evaluation, {Title("Evaluation")});
    NoteImpossibleScenes(engine, evaluation);
    NoteFittedRecords(evaluation);
    return 0;
  }

 private:
  static constexpr int kNoFolds = INT_MIN;

  int CompareMethods(Folds folds, const EvaluateOptions& options) const {
    EngineOptions engine = engine_.Get();
    if (engine.method == Method::kPaper || output_.has_report())
      Fail(kBadOption, "--compare runs both methods, and takes neither --method nor --report");
    if (folds_ != kNoFolds) {
      output_.Write(CrossValidateMethods(engine, Paths(paths_), folds, options), "learned",
                    "paper");
      return 0;
    }
    const Engine learned(engine);
    engine.method = Method::kPaper;
    const Comparison comparison = Compare(learned, Engine(engine), Paths(paths_), options);
    output_.Write(comparison, "learned", "paper");
    NoteImpossibleScenes(learned, comparison.first);
    NoteFittedRecords(comparison.first);
    return 0;
  }

  int ComparePredictions(const EvaluateOptions& options) const {
    if (compare_ || folds_ != kNoFolds || output_.has_report())
      Fail(kBadOption, "--predictions takes none of --compare, --folds and --report");
    const Engine engine(engine_.Get());
    const Comparison comparison =
        CompareWithPredictions(engine, predictions_, Paths(paths_), options);
    output_.Write(comparison, "placegraph", "predictions");
    NoteImpossibleScenes(engine, comparison.first);
    NoteFittedRecords(comparison.first);
    return 0;
  }

  // Reports are passed on, so this names no folder.
  std::string Title(std::string_view what) const {
    std::string input = std::filesystem::path(paths_.front()).filename().string();
    if (paths_.size() > 1) input = Plural(paths_.size(), "file");
    if (input == "-") input = "standard input";
    return fmt::format("{} on {} ({} method)", what, input.empty() ? "a folder" : input,
                       engine_.Get().method == Method::kPaper ? "paper" : "learned");
  }

  std::shared_ptr<MediaReader> media_;
  std::string predictions_;
  std::vector<std::string> paths_;
  int folds_ = kNoFolds;
  int seed_ = 0;
  bool compare_ = false;
  EngineArguments engine_;
  ReadArguments read_;
  EvaluationOutput output_;
};

}  // namespace

CommandEntry EvaluateEntry(const std::shared_ptr<MediaReader>& media) {
  return {"evaluate", "Measure accuracy on labelled observations or photographs",
          "evaluate --folds 5 data/samples/rooms.jsonl --report report.html",
          [media] { return std::make_unique<EvaluateCommand>(media); }};
}

}  // namespace placegraph::cli
