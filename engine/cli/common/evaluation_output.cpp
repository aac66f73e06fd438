#include "engine/cli/common/evaluation_output.hpp"

#include <algorithm>
#include <filesystem>

#include "engine/cli/common/terminal.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/text.hpp"

namespace placegraph::cli {
namespace {

using Row = std::vector<std::string>;

std::string Figure(double value) { return fmt::format("{:.3f}", value); }

std::string Range(Interval interval) {
  return Figure(interval.low) + " to " + Figure(interval.high);
}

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
  counts += "; 95% interval " + Range(evaluation.accuracy_interval);
  const std::string confident =
      evaluation.confident_accuracy
          ? fmt::format("accuracy {} among them", Figure(*evaluation.confident_accuracy))
          : "";
  return '\n' + Table("lrl", {{"accuracy", Figure(evaluation.accuracy), counts},
                              {"top-3 accuracy", Figure(evaluation.top3_accuracy)},
                              {"confident answers", Figure(evaluation.confident_share), confident},
                              {"calibration error", Figure(evaluation.calibration_error)}});
}

std::string SideBySide(const Comparison& both, const std::string& first,
                       const std::string& second) {
  std::vector<Row> scenes = {{"", "precision", "", "recall"},
                             {"scene", first, second, first, second, "support"}};
  for (const LabelScores& label : both.first.labels) {
    if (label.support == 0) continue;
    const Scores other =
        std::ranges::lower_bound(both.second.labels, label.label, {}, &LabelScores::label)->scores;
    scenes.push_back({label.label, Figure(label.scores.precision), Figure(other.precision),
                      Figure(label.scores.recall), Figure(other.recall),
                      std::to_string(label.support)});
  }
  std::vector<Row> totals = {{"", first, second}};
  const auto add = [&](const char* name, const auto& of) {
    totals.push_back({name, of(both.first), of(both.second)});
  };
  add("accuracy", [](const Evaluation& one) { return Figure(one.accuracy); });
  add("  95% interval", [](const Evaluation& one) { return Range(one.accuracy_interval); });
  add("macro F1", [](const Evaluation& one) { return Figure(one.macro.f1); });
  add("top-3 accuracy", [](const Evaluation& one) { return Figure(one.top3_accuracy); });
  add("confident answers", [](const Evaluation& one) { return Figure(one.confident_share); });
  add("  accuracy among them", [](const Evaluation& one) {
    return one.confident_accuracy ? Figure(*one.confident_accuracy) : "-";
  });
  add("calibration error", [](const Evaluation& one) {
    // Another model's answers have no confidence.
    return std::ranges::all_of(one.reliability, [](const auto& bin) { return bin.confidence == 0; })
               ? "-"
               : Figure(one.calibration_error);
  });
  totals.push_back({"records right by it alone", std::to_string(both.only_first),
                    std::to_string(both.only_second)});
  return fmt::format(
      "{}\n{}\nThe difference in accuracy is {:+.3f} (95% interval {}). McNemar's exact test gives "
      "p {}.\n",
      Table("lrrrrr", scenes), Table("lrr", totals), both.difference,
      Range(both.difference_interval),
      both.p_value < 0.001 ? "< 0.001" : "= " + Figure(both.p_value));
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

void EvaluationOutput::Write(const Comparison& comparison, const std::string& first,
                             const std::string& second) const {
  Print(json_ ? ToJson(comparison) + '\n' : SideBySide(comparison, first, second));
}

}  // namespace placegraph::cli
