#include "engine/cli/common/evaluation_output.hpp"

#include <filesystem>

#include "engine/cli/common/terminal.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/text.hpp"

namespace placegraph::cli {
namespace {

using Row = std::vector<std::string>;

std::string Figure(double value) { return fmt::format("{:.3f}", value); }

Row ScoreRow(const std::string& name, const Scores& scores, uint64_t support) {
  return {name,
          Figure(scores.precision),
          Figure(scores.recall),
          Figure(scores.f1),
          Figure(scores.accuracy),
          std::to_string(support)};
}

std::string ScoreTable(const Evaluation& evaluation, const ReportSubject& subject) {
  std::vector<Row> rows = {{subject.noun, "precision", "recall", "F1", "accuracy", "support"}};
  for (const LabelScores& label : evaluation.labels) {
    if (label.support > 0) rows.push_back(ScoreRow(label.label, label.scores, label.support));
  }
  rows.emplace_back();
  rows.push_back(ScoreRow("macro average", evaluation.macro, evaluation.records));
  rows.push_back(ScoreRow("weighted average", evaluation.weighted, evaluation.records));
  return Table("lrrrrr", rows);
}

std::string ConfusionTable(const Evaluation& evaluation, const ReportSubject& subject) {
  if (evaluation.confusions.empty()) return "";
  std::vector<Row> rows = {{"true " + subject.noun, "taken for", "records"}};
  for (const Confusion& cell : evaluation.confusions) {
    if (!cell.predicted) continue;
    rows.push_back({evaluation.labels[cell.truth].label, evaluation.labels[*cell.predicted].label,
                    std::to_string(cell.count)});
  }
  return '\n' + Table("llr", rows);
}

// Last, so that it is still on the screen after a long table.
std::string Summary(const Evaluation& evaluation) {
  std::string counts = fmt::format("{} of {} right", evaluation.correct, evaluation.records);
  if (evaluation.unanswered > 0) counts += fmt::format(", {} unanswered", evaluation.unanswered);
  const std::string confident =
      evaluation.confident_accuracy
          ? fmt::format("accuracy {} among them", Figure(*evaluation.confident_accuracy))
          : "";
  return '\n' + Table("lrl", {{"accuracy", Figure(evaluation.accuracy), counts},
                              {"top-3 accuracy", Figure(evaluation.top3_accuracy)},
                              {"confident answers", Figure(evaluation.confident_share), confident},
                              {"calibration error", Figure(evaluation.calibration_error)}});
}

}  // namespace

Options EvaluationOutput::Declare() {
  return {{"--json", &json_, "Print one JSON object in place of the tables"},
          {"--report", &report_, "Also write a page with charts", "FILE.html"}};
}

void EvaluationOutput::Check() const {
  if (report_.empty()) return;
  const std::filesystem::path path = std::filesystem::absolute(report_);
  // Otherwise `--report *.jsonl` would overwrite the first of the files to be evaluated.
  if (const std::string type = SpellingKey(path.extension().string());
      type != SpellingKey(".html") && type != SpellingKey(".htm")) {
    Fail(kBadOption, "--report needs the name of the page to write, ending in .html, not '{}'",
         report_);
  }
  CheckOutput(report_, kHtmlReport);
}

void EvaluationOutput::Write(const Evaluation& evaluation, const ReportSubject& subject) const {
  Print(json_ ? ToJson(evaluation) + '\n'
              : ScoreTable(evaluation, subject) + ConfusionTable(evaluation, subject) +
                    Summary(evaluation));
  if (report_.empty()) return;
  WriteFile(report_, HtmlReport(evaluation, subject));
  PrintNote(fmt::format("Wrote {}", report_));
}

}  // namespace placegraph::cli
