#include "engine/perception/room_watch.hpp"

#include <atomic>
#include <opencv2/core.hpp>
#include <semaphore>

#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

cv::Mat Grey(int level) { return {48, 64, CV_8UC3, cv::Scalar::all(level)}; }

// A glance sees a corridor, unless it is dark. A study sees a kitchen with an oven.
struct Counting {
  std::atomic<int> studies = 0;

  RoomWatch::Eyes Eyes() {
    return {[](const cv::Mat& frame) {
              return frame.data[0] == 0 ? std::vector<Look>() : std::vector<Look>{{"corridor", 1}};
            },
            [this](const cv::Mat&) {
              ++studies;
              return RoomSight{{{"kitchen", 1}}, {{"oven", 0.8F, {}}}};
            }};
  }
};

}  // namespace

TEST_CASE("a changing view is studied once a second, and a still one seldom") {
  for (const bool moves : {true, false}) {
    Counting counting;
    {
      RoomWatch watch(counting.Eyes(), /*is_live=*/false);
      for (int i = 0; i < 150; ++i) watch.Update(Grey(moves ? 20 + i * 37 % 200 : 90), 0.1);
    }
    CHECK(counting.studies == (moves ? 15 : 2));
  }
}

TEST_CASE("a study fades only while the view is another") {
  Counting counting;
  RoomWatch watch(counting.Eyes(), /*is_live=*/false);
  watch.Update(Grey(90), 0);
  CHECK(watch.Update(Grey(90), 0.4).detections.at(0).score == doctest::Approx(0.8));

  // A quarter of the half-life: 2^-0.25 = 0.8409.
  const RoomSight later = watch.Update(Grey(200), 0.5);
  CHECK(later.detections.at(0).score == doctest::Approx(0.8 * 0.8409).epsilon(1e-3));
  CHECK(later.looks.at(0).scene == "kitchen");
  CHECK(later.looks.at(1).probability == doctest::Approx(0.1591).epsilon(1e-3));

  const RoomSight dark = watch.Update(Grey(0), 0.1);
  CHECK(dark.looks.empty());
  CHECK(dark.detections.empty());
}

TEST_CASE("a live watch answers while a study is under way") {
  std::binary_semaphore may_finish(0);
  RoomWatch::Eyes eyes = Counting().Eyes();
  eyes.study = [&](const cv::Mat&) {
    may_finish.acquire();
    return RoomSight();
  };
  RoomWatch watch(eyes, /*is_live=*/true);
  for (int i = 0; i < 30; ++i) CHECK(watch.Update(Grey(20 + 5 * i), 0.5).looks.size() == 1);
  may_finish.release();
}

}  // namespace placegraph
