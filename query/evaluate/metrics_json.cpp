#include "graph/base/json.hpp"
#include "placegraph/metrics.hpp"

namespace placegraph {
namespace {

OrderedJson WithScores(OrderedJson object, const Scores& scores) {
  object["precision"] = scores.precision;
  object["recall"] = scores.recall;
  object["f1"] = scores.f1;
  object["accuracy"] = scores.accuracy;
  return object;
}

OrderedJson Cells(const std::vector<Confusion>& cells, const std::vector<LabelScores>& labels) {
  OrderedJson list = OrderedJson::array();
  for (const Confusion& cell : cells) {
    list.push_back(
        {{"truth", labels[cell.truth].label},
         {"predicted", cell.predicted ? OrderedJson(labels[*cell.predicted].label) : OrderedJson()},
         {"count", cell.count}});
  }
  return list;
}

OrderedJson AsJson(Interval interval) { return {interval.low, interval.high}; }

OrderedJson AsJson(const Evaluation& evaluation) {
  OrderedJson labels = OrderedJson::array();
  for (const LabelScores& label : evaluation.labels) {
    labels.push_back(WithScores({{"label", label.label},
                                 {"support", label.support},
                                 {"predicted", label.predicted},
                                 {"correct", label.correct}},
                                label.scores));
  }
  OrderedJson reliability = OrderedJson::array();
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
          {"confident_accuracy", OrNull(evaluation.confident_accuracy)},
          {"labels", labels},
          {"confusions", Cells(evaluation.confusions, evaluation.labels)},
          {"matrix", Cells(evaluation.matrix, evaluation.labels)},
          {"reliability", reliability}};
}

}  // namespace

std::string ToJson(const Evaluation& evaluation) { return JsonText(AsJson(evaluation)); }

std::string ToJson(const Comparison& comparison) {
  return JsonText({{"only_first", comparison.only_first},
                   {"only_second", comparison.only_second},
                   {"difference", comparison.difference},
                   {"difference_interval", AsJson(comparison.difference_interval)},
                   {"p_value", comparison.p_value},
                   {"first", AsJson(comparison.first)},
                   {"second", AsJson(comparison.second)}});
}

}  // namespace placegraph
