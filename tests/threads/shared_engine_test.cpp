// ./dev test runs these under the thread sanitizer too.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "placegraph/placegraph.hpp"
#include "tests/threads/all_at_once.hpp"

namespace placegraph {
namespace {

constexpr int kThreads = 8;

// Everything that an engine can be asked, as text.
std::string Transcript(const Engine& engine) {
  const std::vector<std::vector<Object>> frames = {
      {{"bed"}, {"lamp", 2}, {"pillow"}},
      {{"Refrigerators", 1, 0.7F}, {"tvmonitor"}, {"flux capacitor"}},
      {{"sign:exit#3@left"}, {"sign:men_toilet"}, {"sink"}},
      {}};
  std::string text;
  Tracker tracker(engine);
  for (const std::vector<Object>& objects : frames) {
    text += ToJson(engine.Query(objects, {.top = 5, .explain = true}));
    for (int repeat = 0; repeat < 4; ++repeat) text += ToJson(tracker.Update(objects));
  }
  for (const std::string& name : engine.Suggest("pilow")) text += name;
  text += engine.Scenes().front();
  try {
    engine.Query(std::vector<Object>{{"bed", 1, 7}});
  } catch (const Error& error) {
    text += error.what();
  }
  return text;
}

// This comes first, so that whatever the process sets up on first use is set up in a race.
TEST_CASE("threads may open engines at the same time") {
  const auto results = AllAtOnce(2, [] { return Engine().Query({"bed", "pillow"}).scene; });
  for (const std::string& scene : results) CHECK(scene == "bedroom");
}

TEST_CASE("threads that share an engine get the answers that one thread gets") {
  for (const EngineOptions& options : {EngineOptions{}, EngineOptions{.sensor = "coco"},
                                       EngineOptions{.method = Method::kPaper}}) {
    const Engine engine(options);
    const auto results = AllAtOnce(kThreads, [&] { return Transcript(engine); });
    const std::string alone = Transcript(engine);
    CHECK(alone.find("\"scene\":\"bedroom\"") != std::string::npos);
    for (const std::string& result : results) CHECK(result == alone);
  }
}

}  // namespace
}  // namespace placegraph
