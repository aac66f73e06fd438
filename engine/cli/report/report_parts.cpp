#include "engine/cli/report/report_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "graph/base/text.hpp"

namespace placegraph::report {
namespace {

constexpr size_t kMaxMatrixLabels = 50;
constexpr size_t kMaxWideColumns = 16;

std::string Cell(uint64_t count, const LabelScores& truth, std::string_view answer, bool right) {
  if (count == 0) return right ? "<td class=diagonal></td>" : "<td></td>";
  const double share = static_cast<double>(count) / truth.support;
  return fmt::format(
      "<td class=\"{}{}\" style=\"--share:{:.2f}\" title=\"{} → {}: {} of {}\">{}</td>",
      right ? "diagonal right" : "wrong", share >= 0.65 ? " dark" : "", share, Escape(truth.label),
      Escape(answer), count, truth.support, ShortCount(count));
}

}  // namespace

std::string Escape(std::string_view text) {
  std::string escaped;
  for (const char c : Printable(text)) {
    if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return escaped;
}

std::string Name(std::string_view name) {
  return fmt::format("<bdi class=name title=\"{0}\">{0}</bdi>", Escape(name));
}

std::string ShortCount(uint64_t count) {
  if (count < 1000) return fmt::format("{}", count);
  if (count < 10'000) return fmt::format("{:.1f}k", count / 1000.0);
  if (count < 1'000'000) return fmt::format("{}k", count / 1000);
  return fmt::format("{}M", count / 1'000'000);
}

size_t SupportedLabels(const Evaluation& evaluation) {
  return std::count_if(evaluation.labels.begin(), evaluation.labels.end(),
                       [](const LabelScores& label) { return label.support > 0; });
}

std::vector<size_t> CommonestLabels(const Evaluation& evaluation, size_t limit,
                                    bool with_unsupported) {
  const std::vector<LabelScores>& labels = evaluation.labels;
  std::vector<size_t> chosen;
  for (size_t i = 0; i < labels.size(); ++i) {
    if (with_unsupported || labels[i].support > 0) chosen.push_back(i);
  }
  std::stable_sort(chosen.begin(), chosen.end(), [&](size_t a, size_t b) {
    return std::tie(labels[a].support, labels[a].predicted) >
           std::tie(labels[b].support, labels[b].predicted);
  });
  chosen.resize(std::min(chosen.size(), limit));
  std::sort(chosen.begin(), chosen.end());
  return chosen;
}

std::string ConfusionMatrix(const Evaluation& evaluation, const ReportSubject& subject) {
  const std::vector<LabelScores>& labels = evaluation.labels;
  // Labels that were only predicted have no row. Their columns go last, to keep the diagonal.
  std::vector<size_t> shown =
      CommonestLabels(evaluation, kMaxMatrixLabels, /*with_unsupported=*/true);
  const auto has_support = [&](size_t label) { return labels[label].support > 0; };
  const size_t rows =
      std::stable_partition(shown.begin(), shown.end(), has_support) - shown.begin();

  std::vector<std::string> columns;
  std::vector<size_t> column_of(labels.size(), shown.size());
  for (const size_t label : shown) {
    column_of[label] = columns.size();
    columns.push_back(labels[label].label);
  }
  if (shown.size() < labels.size()) columns.push_back(fmt::format("(other {})", subject.nouns));
  if (evaluation.unanswered > 0) columns.emplace_back("(no answer)");

  std::vector counts(rows, std::vector<uint64_t>(columns.size()));
  for (const Confusion& cell : evaluation.matrix) {
    const size_t row = column_of[cell.truth];
    const size_t column = cell.predicted ? column_of[*cell.predicted] : columns.size() - 1;
    if (row < rows) counts[row][column] += cell.count;
  }

  std::string html = fmt::format(
      "<section><h2>Confusion matrix</h2><p>A row is the true {} and a column is the answer. "
      "The deeper the colour, the larger the share of the row: blue is right, orange is wrong.",
      Escape(subject.noun));
  if (const size_t all = SupportedLabels(evaluation); rows < all) {
    html += fmt::format(" These are the {} of {} {} with the most records.", rows, all,
                        Escape(subject.nouns));
  }
  html += fmt::format("</p><div class=scroll tabindex=0><table class=\"matrix{}\">",
                      columns.size() > kMaxWideColumns ? " dense" : "");
  html += "<thead><tr><td></td>";
  for (const std::string& column : columns) html += "<th scope=col>" + Name(column) + "</th>";
  html += "</tr></thead><tbody>\n";
  for (size_t row = 0; row < rows; ++row) {
    html += "<tr><th scope=row>" + Name(columns[row]) + "</th>";
    for (size_t column = 0; column < columns.size(); ++column) {
      html += Cell(counts[row][column], labels[shown[row]], columns[column], row == column);
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div></section>\n";
}

}  // namespace placegraph::report
