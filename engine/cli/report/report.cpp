#include "engine/cli/report/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/cli/report/report_parts.hpp"
#include "graph/base/text.hpp"

namespace placegraph {
namespace embedded {
std::string_view ReportStyle();
}  // namespace embedded

namespace {

using report::Escape;
using report::Name;

constexpr size_t kMaxBarRows = 1000;

std::string SummaryMetrics(const Evaluation& evaluation) {
  std::string html = "<dl>";
  const auto add = [&](std::string_view name, std::optional<double> value) {
    html += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name,
                        value ? fmt::format("{:.3f}", *value) : "–");
  };
  add("Accuracy", evaluation.accuracy);
  add("Top-3 accuracy", evaluation.top3_accuracy);
  add("Macro F1", evaluation.macro.f1);
  add("Calibration error", evaluation.calibration_error);
  add("Share confident", evaluation.confident_share);
  add("Right when confident", evaluation.confident_accuracy);
  return html + "</dl>\n";
}

std::string ReliabilityDiagram(const Evaluation& evaluation) {
  constexpr double kSide = 300;
  std::string html =
      "<section><h2>Reliability</h2><p>Where confidence is honest, the dots lie on the diagonal; "
      "below it, the answers are too sure. A dot's area shows its share of the records.</p>"
      "<svg viewBox=\"-50 -36 370 382\" role=img aria-label=\"Accuracy against confidence\">";
  for (int tick = 0; tick <= 5; ++tick) {
    html += fmt::format(
        "<path class=grid d=\"M{0} 0V{1}M0 {0}H{1}\"/><text x={0} y={2}>{4:.1f}</text>"
        "<text x=-18 y={3}>{4:.1f}</text>",
        kSide * tick / 5, kSide, kSide + 20, kSide * (5 - tick) / 5 + 4, tick / 5.0);
  }
  html += fmt::format(
      "<path class=ideal d=\"M0 {0}L{0} 0\"/><text x={1} y={2}>confidence</text>"
      "<text transform=\"rotate(-90)\" x=-{1} y=-38>accuracy</text>"
      "<text class=count x=-26 y=-22>records</text>",
      kSide, kSide / 2, kSide + 40);
  const double bin_width = kSide / evaluation.reliability.size();
  for (size_t i = 0; i < evaluation.reliability.size(); ++i) {
    const ReliabilityBin& bin = evaluation.reliability[i];
    html += fmt::format("<text class=count x={} y=-22>{}</text>", bin_width * (i + 0.5),
                        report::ShortCount(bin.records));
    if (bin.records == 0) continue;
    const double share = static_cast<double>(bin.records) / evaluation.records;
    html += fmt::format(
        "<path class=gap d=\"M{0:.1f} {2:.1f}V{1:.1f}\"/>"
        "<circle cx={0:.1f} cy={1:.1f} r={3:.1f}><title>{4}: confidence {5:.3f}, accuracy {6:.3f}"
        "</title></circle>",
        kSide * bin.confidence, kSide * (1 - bin.accuracy), kSide * (1 - bin.confidence),
        std::max(2.5, 14 * std::sqrt(share)), Plural(bin.records, "record"), bin.confidence,
        bin.accuracy);
  }
  return html + "</svg></section>\n";
}

std::string Confusions(const Evaluation& evaluation, const ReportSubject& subject) {
  std::string html = "<section><h2>Commonest confusions</h2>";
  if (evaluation.confusions.empty()) return html + "<p>None.</p></section>\n";
  html += fmt::format(
      "<div class=scroll><table class=list><thead><tr><th class=text>True {}</th>"
      "<th class=text>Taken for</th><th>Records</th></tr></thead><tbody>\n",
      Escape(subject.noun));
  for (const Confusion& cell : evaluation.confusions) {
    if (!cell.predicted) continue;
    const LabelScores& truth = evaluation.labels[cell.truth];
    html += fmt::format("<tr><td class=text>{}</td><td class=text>{}</td><td>{} of {}</td></tr>\n",
                        Name(truth.label), Name(evaluation.labels[*cell.predicted].label),
                        cell.count, truth.support);
  }
  return html + "</tbody></table></div></section>\n";
}

std::string BarRow(std::string_view heading, const Scores& scores, uint64_t support) {
  std::string html = fmt::format("<tr><th scope=row class=text>{}</th>", heading);
  for (const double score : {scores.precision, scores.recall, scores.f1}) {
    html += fmt::format("<td><div class=bar style=\"--share:{0:.3f}\">{0:.3f}</div></td>", score);
  }
  return html + fmt::format("<td>{:.3f}</td><td>{}</td></tr>\n", scores.accuracy, support);
}

std::string Bars(const Evaluation& evaluation, const ReportSubject& subject, size_t supported) {
  const std::vector<size_t> shown =
      report::CommonestLabels(evaluation, kMaxBarRows, /*with_unsupported=*/false);
  std::string html = fmt::format(
      "<section><h2>By {0}</h2><p>Precision is the share of a {0}'s answers that were right, and "
      "recall the share of its records that were found. Accuracy here is for one {0} against the "
      "rest.",
      Escape(subject.noun));
  if (shown.size() < supported) {
    html += fmt::format(" These are the {} of {} {} with the most records.", shown.size(),
                        supported, Escape(subject.nouns));
  }
  html +=
      "</p><div class=scroll><table class=\"list bars\"><thead><tr><td></td>"
      "<th class=text>Precision</th><th class=text>Recall</th><th class=text>F1</th>"
      "<th>Accuracy</th><th>Support</th></tr></thead><tbody class=averages>\n";
  html += BarRow("Macro average", evaluation.macro, evaluation.records);
  html += BarRow("Weighted average", evaluation.weighted, evaluation.records);
  html += "</tbody><tbody>\n";
  for (const size_t i : shown) {
    const LabelScores& label = evaluation.labels[i];
    html += BarRow(Name(label.label), label.scores, label.support);
  }
  return html + "</tbody></table></div></section>\n";
}

}  // namespace

std::string HtmlReport(const Evaluation& evaluation, const ReportSubject& subject) {
  const size_t supported = report::SupportedLabels(evaluation);
  std::string html = fmt::format(
      "{5}<title>{0}</title><style>\n{1}</style></head><body><main>\n<h1>{0}</h1><p>{2} of {3} "
      "{4}.",
      Escape(subject.title), embedded::ReportStyle(), Plural(evaluation.records, "record"),
      supported, Escape(supported == 1 ? subject.noun : subject.nouns), kHtmlReport.signature);
  if (evaluation.unanswered > 0) {
    html += fmt::format(" {} got no answer, which counts as wrong.", evaluation.unanswered);
  }
  html += "</p>\n" + SummaryMetrics(evaluation);
  html += "<div class=pair>" + ReliabilityDiagram(evaluation) + Confusions(evaluation, subject);
  html += "</div>\n" + report::ConfusionMatrix(evaluation, subject);
  return html + Bars(evaluation, subject, supported) + "</main></body></html>\n";
}

}  // namespace placegraph
