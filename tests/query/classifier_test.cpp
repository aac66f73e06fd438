#include "query/answer/classifier.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>

#include "tests/support/checks.hpp"
#include "tests/support/rooms.hpp"

namespace placegraph {
namespace {

Answer Ask(const Classifier& classifier, const std::vector<Object>& objects) {
  return classifier.Query(Evidence(objects), {.top = 100, .explain = true});
}

}  // namespace

TEST_CASE("the paper's equations") {
  const Classifier classifier(Train(WorkedRooms(), {}), {.method = Method::kPaper});
  // D = sink 1/2, chair 1; the unknown object's count is not the largest.
  const Answer answer = Ask(classifier, {{"sink"}, {"chair", 2}, {"piano", 9}});
  CHECK(answer.scene == "kitchen");
  CHECK(answer.lambda == doctest::Approx(0.5 / 5 + 2.0 / 3));
  CHECK(answer.ranking[1].scene == "bathroom");
  CHECK(answer.ranking[1].score == doctest::Approx(0.5 * 4 / 5));
  CHECK(answer.ranking[2].score == doctest::Approx(1.0 / 3));
  CHECK(answer.ignored == std::vector<std::string>{"piano"});
  CHECK(answer.evidence[1].object == "sink");
  CHECK(answer.evidence[1].for_scene == doctest::Approx(0.1));
  CHECK(answer.evidence[1].against_runner_up == doctest::Approx(0.1 - 0.4));
}

TEST_CASE("two scenes with one example each are told apart, modestly") {
  const Classifier classifier(
      Train({{"", "kitchen", {{"stove"}, {"chair"}}}, {"", "office", {{"desk"}, {"chair"}}}}, {}),
      {});
  CHECK(Ask(classifier, {{"stove"}}).scene == "kitchen");
  CHECK(Ask(classifier, {{"desk"}, {"chair"}}).scene == "office");
  CHECK_FALSE(Ask(classifier, {{"stove"}}).confident);
  CHECK(Ask(classifier, {{"chair"}}).confidence < 0.6);
}

TEST_CASE("graphs with no scene, or no object, give no guess") {
  CHECK(Ask(Classifier(Train({}, {}), {}), {{"bed"}}).scene.empty());
  CHECK(Ask(Classifier(Train({{"", "void"}, {"", "void"}}, {}), {}), {{"bed"}}).scene.empty());
}

TEST_CASE("a fit is repeatable") { CHECK(Train(WorkedRooms(), {}) == Train(WorkedRooms(), {})); }

TEST_CASE("the learned method") {
  const Classifier classifier(SamplePack(), {});
  const Answer answer = Ask(classifier, {{"bed"}, {"pillow", 2}, {"door"}});
  CHECK(answer.scene == "bedroom");
  CHECK(answer.confident);
  CHECK(answer.evidence.back().object == "door");
  CHECK_FALSE(Ask(classifier, {{"door"}, {"window"}}).confident);

  SUBCASE("nothing known gives no guess") {
    const Answer none = Ask(classifier, {{"warp core"}, {"warp core"}, {"bed", 0}});
    CHECK(none.scene.empty());
    CHECK(none.confidence == 0);
    CHECK(none.ignored == std::vector<std::string>{"warp core"});
  }
  SUBCASE("a list that is mostly unknown is not confident") {
    CHECK_FALSE(Ask(classifier, {{"bed"}, {"drip"}, {"ventilator"}}).confident);
  }
  SUBCASE("scores weigh the evidence") {
    CHECK(Ask(classifier, {{"bed", 1, 0.9F}, {"stove", 1, 0.3F}}).scene == "bedroom");
    CHECK(Ask(classifier, {{"bed", 1, 0.3F}, {"stove", 1, 0.9F}}).scene == "kitchen");
  }
  SUBCASE("a bad object is refused") {
    CheckFails(Error::Kind::kBadInput, "score", [&] { Ask(classifier, {{"bed", 1, NAN}}); });
  }
}

TEST_CASE("any list gives a ranked answer that does not depend on its order") {
  const Classifier classifier(SamplePack(), {});
  const auto object = rc::gen::exec([&] {
    return Object{(*rc::gen::elementOf(classifier.graph().objects)).name,
                  *rc::gen::inRange(1U, 1000U)};
  });
  CHECK(rc::check([&] {
    auto objects = *rc::gen::nonEmpty(rc::gen::container<std::vector<Object>>(object));
    const Answer answer = Ask(classifier, objects);
    RC_ASSERT(
        std::ranges::is_sorted(answer.ranking, std::greater(), &Answer::Candidate::probability));
    double total = 0;
    for (const auto& place : answer.ranking) total += place.probability;
    RC_ASSERT(total > 0 && total < 1.001);
    std::ranges::reverse(objects);
    RC_ASSERT(Ask(classifier, objects).lambda == answer.lambda);
  }));
}

TEST_CASE("evidence for a place outside the possible scenes is not confident") {
  const Classifier classifier(SamplePack(), {.scenes = {"Kitchen", "workplace"}});
  CHECK(classifier.ranker().possible().size() == 2);
  CHECK(Ask(classifier, {{"stove"}, {"kettle"}}).confident);
  CHECK_FALSE(Ask(classifier, {{"toilet"}, {"sink"}, {"bathtub"}, {"towel"}}).confident);
  CheckFails(Error::Kind::kNotFound, "did you mean kitchen?",
             [] { Classifier(SamplePack(), {.scenes = {"kichen"}}); });
}

}  // namespace placegraph
