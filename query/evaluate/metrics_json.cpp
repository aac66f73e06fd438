#include <nlohmann/json.hpp>

#include "placegraph/metrics.hpp"

namespace placegraph {
namespace {

using Json = nlohmann::ordered_json;

Json WithScores(Json object, const Scores& scores) {
  object["precision"] = scores.precision;
  object["recall"] = scores.recall;
  object["f1"] = scores.f1;
  object["accuracy"] = scores.accuracy;
  return object;
}

Json Cells(const std::vector<Confusion>& cells, const std::vector<LabelScores>& labels) {
  Json list = Json::array();
  for (const Confusion& cell : cells) {
    list.push_back({{"truth", labels[cell.truth].label},
                    {"predicted", cell.predicted ? Json(labels[*cell.predicted].label) : Json()},
                    {"count", cell.count}});
  }
  return list;
}

Json AsJson(Interval interval) { return {interval.low, interval.high}; }

Json AsJson(const Evaluation& evaluation) {
  Json labels = Json::array();
  for (const LabelScores& label : evaluation.labels) {
    labels.push_back(WithScores({{"label", label.label},
                                 {"support", label.support},
                                 {"predicted", label.predicted},
                                 {"correct", label.correct}},
                                label.scores));
  }
  Json reliability = Json::array();
  for (const ReliabilityBin& bin : evaluation.reliability) {
    reliability.push_back(
        {{"records", bin.records}, {"confidence", bin.confidence}, {"accuracy", bin.accuracy}});
  }
  return {{"records", evaluation.records},
          {"correct", evaluation.correct},
          {"unanswered", evaluation.unanswered},
          {"accuracy", evaluation.accuracy},
          {"accuracy_interval", AsJson(evaluation.accuracy_interval)},
          {"fitted_on", evaluation.fitted_on},
          {"top3_accuracy", evaluation.top3_accuracy},
          {"macro", WithScores({}, evaluation.macro)},
          {"weighted", WithScores({}, evaluation.weighted)},
          {"calibration_error", evaluation.calibration_error},
          {"confident_share", evaluation.confident_share},
          {"confident_accuracy",
           evaluation.confident_accuracy ? Json(*evaluation.confident_accuracy) : Json()},
          {"labels", labels},
          {"confusions", Cells(evaluation.confusions, evaluation.labels)},
          {"matrix", Cells(evaluation.matrix, evaluation.labels)},
          {"reliability", reliability}};
}

// A label may be the name of a folder, which need not be UTF-8.
std::string Line(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace

std::string ToJson(const Evaluation& evaluation) { return Line(AsJson(evaluation)); }

std::string ToJson(const Comparison& comparison) {
  return Line({{"only_first", comparison.only_first},
               {"only_second", comparison.only_second},
               {"difference", comparison.difference},
               {"difference_interval", AsJson(comparison.difference_interval)},
               {"p_value", comparison.p_value},
               {"first", AsJson(comparison.first)},
               {"second", AsJson(comparison.second)}});
}

}  // namespace placegraph
