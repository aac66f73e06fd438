#include "query/evaluate/evaluator.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

#include "query/evaluate/statistics.hpp"
#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using doctest::Approx;

//          bath  bed  den  none
//   bath      2    1    0     0
//   bed       0    1    2     1
//   hall      1    0    0     0
Evaluation Worked() {
  Evaluator evaluator;
  evaluator.Add({"hall", "bath", 0.95, true});
  evaluator.Add({"bath", "bath", 1.0, true});
  evaluator.Add({"bath", "bath", 0.9, true});
  evaluator.Add({"bath", "bed", 0.5, false, true});
  evaluator.Add({"bed", "bed", 0.56});
  evaluator.Add({"bed", "den", 0.25, false, true});
  evaluator.Add({"bed", "den", 0.35});
  evaluator.Add({"bed", std::nullopt, 0.99, true, true});
  return evaluator.Result();
}

void CheckScores(const Scores& scores, const Scores& expected) {
  CHECK(scores.precision == Approx(expected.precision));
  CHECK(scores.recall == Approx(expected.recall));
  CHECK(scores.f1 == Approx(expected.f1));
  CHECK(scores.accuracy == Approx(expected.accuracy));
}

}  // namespace

TEST_CASE("an evaluation's scores, worked by hand") {
  const Evaluation result = Worked();
  CHECK(result.records == 8);
  CHECK(result.unanswered == 1);
  CHECK(result.accuracy == 3.0 / 8);
  CHECK(result.top3_accuracy == 5.0 / 8);
  REQUIRE(result.labels.size() == 4);
  CHECK(result.labels[2].label == "den");
  CheckScores(result.labels[0].scores, {2.0 / 3, 2.0 / 3, 2.0 / 3, 6.0 / 8});
  CheckScores(result.labels[1].scores, {1.0 / 2, 1.0 / 4, 1.0 / 3, 4.0 / 8});
  CheckScores(result.labels[2].scores, {0, 0, 0, 6.0 / 8});
  CheckScores(result.labels[3].scores, {0, 0, 0, 7.0 / 8});
  // No record is of a den, so it is in neither average.
  CheckScores(result.macro, {7.0 / 18, 11.0 / 36, 1.0 / 3, 17.0 / 24});
  CheckScores(result.weighted, {1.0 / 2, 3.0 / 8, 5.0 / 12, 41.0 / 64});
}

TEST_CASE("an evaluation's confusions, worked by hand") {
  const Evaluation result = Worked();
  CHECK(result.matrix ==
        std::vector<Confusion>{{0, 0, 2}, {0, 1, 1}, {1, {}, 1}, {1, 1, 1}, {1, 2, 2}, {3, 0, 1}});
  CHECK(result.confusions == std::vector<Confusion>{{1, 2, 2}, {0, 1, 1}, {3, 0, 1}});
}

TEST_CASE("an evaluation's calibration, worked by hand") {
  const Evaluation result = Worked();
  CHECK(result.reliability[0].records == 1);
  CHECK(result.reliability[5].confidence == Approx(0.53));
  CHECK(result.reliability[9].records == 3);
  CHECK(result.reliability[9].accuracy == Approx(2.0 / 3));
  CHECK(result.calibration_error == Approx((0.25 + 0.35 + 0.06 + 0.85) / 8));
  CHECK(result.confident_share == 3.0 / 8);
  CHECK(result.confident_accuracy == 2.0 / 3);
}

TEST_CASE("an evaluation's JSON names labels, and has null for what is absent") {
  Evaluator evaluator;
  evaluator.Add({"caf\xe9 \"1\""});
  const std::string json = ToJson(evaluator.Result());
  CHECK(json.find("{\"truth\":\"caf\ufffd \\\"1\\\"\",\"predicted\":null,\"count\":1}") !=
        std::string::npos);
  CHECK(json.find(R"("confident_accuracy":null)") != std::string::npos);
}

TEST_CASE("an evaluation refuses a confidence that is no probability, and no records") {
  Evaluator evaluator;
  for (const double confidence : {-0.1, 1.1, std::nan("")}) {
    CheckFails(Error::Kind::kBadInput, "0 to 1", [&] { evaluator.Add({"a", "a", confidence}); });
  }
  CheckFails(Error::Kind::kBadInput, "no records", [&] { evaluator.Result(); });
}

TEST_CASE("an evaluation agrees with counting the records, in either order") {
  CHECK(rc::check([] {
    const std::array<std::string_view, 5> names = {"e", "d", "c", "b", "a"};
    std::vector<Prediction> predictions(*rc::gen::inRange(1, 60));
    for (Prediction& prediction : predictions) {
      prediction.truth = names[*rc::gen::inRange(0, 4)];
      if (const int said = *rc::gen::inRange(0, 6); said < 5) prediction.label = names[said];
      prediction.confidence = *rc::gen::inRange(0, 65) / 64.0;  // Sums of these are exact.
    }
    Evaluator forwards;
    Evaluator backwards;
    for (size_t i = 0; i < predictions.size(); ++i) {
      forwards.Add(predictions[i]);
      backwards.Add(predictions[predictions.size() - 1 - i]);
    }
    const Evaluation result = forwards.Result();
    RC_ASSERT(ToJson(result) == ToJson(backwards.Result()));
    RC_ASSERT(std::abs(result.weighted.recall - result.accuracy) < 1e-12);
    RC_ASSERT(result.confusions.size() <= 10U);
    for (const LabelScores& label : result.labels) {
      const double agreeing =
          std::count_if(predictions.begin(), predictions.end(), [&](const Prediction& one) {
            return (one.truth == label.label) == (one.label == label.label);
          });
      RC_ASSERT(label.scores.accuracy == agreeing / predictions.size());
    }
  }));
}

TEST_CASE("intervals and the paired test match worked examples") {
  // (k + z^2/2 +- z sqrt(k (n - k) / n + z^2/4)) / (n + z^2), with z = 1.96.
  CHECK(WilsonInterval(81, 263).low == doctest::Approx(0.2553).epsilon(1e-4));
  CHECK(WilsonInterval(81, 263).high == doctest::Approx(0.3662).epsilon(1e-4));
  CHECK(WilsonInterval(0, 20).high == doctest::Approx(0.1611).epsilon(1e-4));

  // Of 48 records, 8 are right by the first alone and 2 by the second: 2 (1 + 10 + 45) / 1024.
  const Comparison both = Compared({.records = 48, .correct = 36, .accuracy = 0.75},
                                   {.records = 48, .correct = 30, .accuracy = 0.625}, 8);
  CHECK(both.only_second == 2);
  CHECK(both.p_value == doctest::Approx(0.109375));
  // (6 + 1.96 sqrt(11 - 36 / 50)) / 50.
  CHECK(both.difference_interval.high == doctest::Approx(0.24568).epsilon(1e-4));
  CHECK(Compared({.records = 5}, {.records = 5}, 0).p_value == 1);
}

}  // namespace placegraph
