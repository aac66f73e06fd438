#include "engine/cli/common/answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "graph/base/fail.hpp"
#include "graph/names/suggest.hpp"

namespace placegraph::cli {
namespace {

// Suggestions are slow, and nobody reads hundreds.
constexpr size_t kMaxSuggested = 20;

std::string WithDirections(const Answer& answer) {
  std::string text = ToText(answer);
  for (const Answer::Direction& way : answer.directions)
    text += "; " + ToText(way, answer.language);
  return text;
}

}  // namespace

Options AnswerOutput::Declare() {
  return {JsonOption(&json_),
          {"--top", &top_, "List the N likeliest scenes", "N"},
          {"--explain", &explain_, "Show how much each object spoke for the winner"}};
}

Detail AnswerOutput::detail() const {
  if (!top_) return {.explain = explain_};
  if (*top_ < 1) Fail(kBadOption, "--top must be 1 or more");
  return {*top_, explain_};
}

std::string AnswerOutput::Tables(const Answer& answer) const {
  std::string text;
  if (top_ && !answer.ranking.empty()) {
    std::vector<std::vector<std::string>> rows = {{"", "scene", "chance", "score"}};
    for (const Answer::Candidate& place : answer.ranking) {
      rows.push_back({"", Spoken(place.scene), Percent(place.probability),
                      fmt::format("{:.2f}", place.score)});
    }
    text += Table("llrr", rows);
  }
  if (!answer.evidence.empty()) {
    std::vector<std::vector<std::string>> rows = {{"", "object", "for " + Spoken(answer.scene)}};
    const bool has_rival = answer.ranking.size() > 1;
    if (has_rival) rows[0].push_back("against " + Spoken(answer.ranking[1].scene));
    for (const Answer::Contribution& part : answer.evidence) {
      rows.push_back({"", part.object, fmt::format("{:+.2f}", part.for_scene)});
      if (has_rival) rows.back().push_back(fmt::format("{:+.2f}", part.against_runner_up));
    }
    text += Table("llrr", rows);
  }
  return text;
}

std::string AnswerOutput::Line(const Answer& answer, std::string_view id) const {
  if (json_) return ToJson(answer, id) + '\n';
  std::string line = (id.empty() ? "" : fmt::format("{}: ", id)) + WithDirections(answer);
  if (!answer.ignored.empty()) line += fmt::format("; ignored {}", fmt::join(answer.ignored, ", "));
  return Printable(line) + '\n' + Tables(answer);
}

std::string AnswerOutput::Full(const Answer& answer, const Engine& engine) const {
  if (json_) return Line(answer, {});
  std::string text = Printable(WithDirections(answer)) + '\n' + Tables(answer);
  for (const Answer::Reading& reading : answer.read_as) {
    text += Printable(fmt::format("read \"{}\" as {}", reading.name, reading.object)) + '\n';
  }
  for (size_t i = 0; i < answer.ignored.size(); ++i) {
    const std::string& name = answer.ignored[i];
    const std::string hint = i < kMaxSuggested ? DidYouMean(engine.Suggest(name)) : "";
    text += Printable(fmt::format("ignored \"{}\"{}", name, hint)) + '\n';
  }
  return text;
}

}  // namespace placegraph::cli
