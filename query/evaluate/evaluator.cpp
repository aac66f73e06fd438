#include "query/evaluate/evaluator.hpp"

#include <algorithm>
#include <cmath>

#include "graph/base/fail.hpp"
#include "query/evaluate/statistics.hpp"

namespace placegraph {
namespace {

constexpr size_t kCommonestConfusions = 10;

double Ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

Scores Score(const LabelScores& label, uint64_t records) {
  const uint64_t mistakes = label.support + label.predicted - 2 * label.correct;
  return {.precision = Ratio(label.correct, label.predicted),
          .recall = Ratio(label.correct, label.support),
          .f1 = Ratio(2 * label.correct, label.support + label.predicted),
          .accuracy = Ratio(records - mistakes, records)};
}

Scores Average(const std::vector<LabelScores>& labels, bool by_support) {
  Scores mean;
  for (const auto score : {&Scores::precision, &Scores::recall, &Scores::f1, &Scores::accuracy}) {
    double sum = 0;
    double weights = 0;
    for (const LabelScores& label : labels) {
      const double weight = by_support ? label.support : std::min<uint64_t>(label.support, 1);
      sum += weight * (label.scores.*score);
      weights += weight;
    }
    mean.*score = Ratio(sum, weights);
  }
  return mean;
}

std::vector<Confusion> CommonestConfusions(const std::vector<Confusion>& matrix) {
  std::vector<Confusion> wrong;
  std::ranges::copy_if(matrix, std::back_inserter(wrong), [](const Confusion& cell) {
    return cell.predicted && *cell.predicted != cell.truth;
  });
  std::ranges::stable_sort(wrong, std::greater(), &Confusion::count);
  wrong.resize(std::min(wrong.size(), kCommonestConfusions));
  return wrong;
}

}  // namespace

void Evaluator::Add(const Prediction& prediction) {
  const double confidence = prediction.label ? prediction.confidence : 0;
  if (std::isnan(confidence) || confidence < 0 || confidence > 1) {
    Fail(kBadInput, "a confidence must be from 0 to 1, not {}", confidence);
  }
  const bool correct = prediction.label == prediction.truth;
  const std::optional<std::string> predicted(prediction.label);
  if (predicted) {
    rows_.try_emplace(*predicted);
    in_top3_ += correct || prediction.truth_in_top3;
    confident_ += prediction.confident;
    confident_correct_ += prediction.confident && correct;
  }
  fitted_on_ += prediction.was_fitted_on;
  ++rows_[std::string(prediction.truth)][predicted];

  Bin& bin = bins_[std::min(static_cast<size_t>(confidence * bins_.size()), bins_.size() - 1)];
  ++bin.records;
  bin.correct += correct;
  bin.confidence_sum += confidence;
}

Evaluation Evaluator::Result() const {
  if (rows_.empty()) Fail(kBadInput, "there are no records to evaluate");
  Evaluation result;
  for (const auto& [label, row] : rows_) result.labels.push_back({.label = label});
  const auto index_of = [&](const std::string& label) -> size_t {
    return std::ranges::lower_bound(result.labels, label, {}, &LabelScores::label) -
           result.labels.begin();
  };
  for (const auto& [truth, row] : rows_) {
    for (const auto& [predicted, count] : row) {
      Confusion cell{.truth = index_of(truth), .count = count};
      if (predicted) cell.predicted = index_of(*predicted);
      result.records += count;
      result.labels[cell.truth].support += count;
      (predicted ? result.labels[*cell.predicted].predicted : result.unanswered) += count;
      if (predicted == truth) {
        result.correct += count;
        result.labels[cell.truth].correct = count;
      }
      result.matrix.push_back(cell);
    }
  }
  result.confusions = CommonestConfusions(result.matrix);

  result.accuracy = Ratio(result.correct, result.records);
  result.accuracy_interval = WilsonInterval(result.correct, result.records);
  result.fitted_on = fitted_on_;
  result.top3_accuracy = Ratio(in_top3_, result.records);
  for (LabelScores& label : result.labels) label.scores = Score(label, result.records);
  result.macro = Average(result.labels, /*by_support=*/false);
  result.weighted = Average(result.labels, /*by_support=*/true);

  for (size_t i = 0; i < bins_.size(); ++i) {
    const Bin& bin = bins_[i];
    result.reliability[i] = {.records = bin.records,
                             .confidence = Ratio(bin.confidence_sum, bin.records),
                             .accuracy = Ratio(bin.correct, bin.records)};
    result.calibration_error += std::abs(bin.confidence_sum - bin.correct);
  }
  result.calibration_error /= result.records;
  result.confident_share = Ratio(confident_, result.records);
  if (confident_ > 0) result.confident_accuracy = Ratio(confident_correct_, confident_);
  return result;
}

}  // namespace placegraph
