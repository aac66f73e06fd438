#include "engine/perception/model_scheduler.hpp"

#include <atomic>
#include <opencv2/core.hpp>
#include <semaphore>
#include <thread>

#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

using Mode = ModelScheduler::Mode;

cv::Mat Grey(int level) { return {48, 64, CV_8UC3, cv::Scalar::all(level)}; }

// The fast model sees a corridor, unless it is dark. The full run sees a kitchen with an oven.
struct Counting {
  std::atomic<int> full_runs = 0;

  ModelScheduler::Models Models() {
    return {[](const cv::Mat& frame) {
              return frame.data[0] == 0 ? Appearance() : Appearance{{{"corridor", 1}}};
            },
            [this](const cv::Mat&) {
              ++full_runs;
              return RoomEvidence{{{"kitchen", 1}}, {{"oven", 0.8F, {}}}, 0, {{"large"}}};
            }};
  }
};

}  // namespace

TEST_CASE("a changing view gets a full run every 0.6 s, and a still one seldom") {
  for (const bool moves : {true, false}) {
    Counting counting;
    {
      ModelScheduler scheduler(counting.Models(), Mode::kTwoThreads);
      for (int i = 0; i < 150; ++i) scheduler.Update(Grey(moves ? 20 + i * 37 % 200 : 90), 0.1);
    }
    CHECK(counting.full_runs == (moves ? 25 : 2));
  }
}

TEST_CASE("a full run waits for a frame whose signs were read, and does not see them") {
  std::vector<cv::Mat1b> seen;
  ModelScheduler::Models models = Counting().Models();
  models.run_full = [&](const cv::Mat& frame) {
    cv::extractChannel(frame, seen.emplace_back(), 0);
    return RoomEvidence();
  };
  ModelScheduler scheduler(models, Mode::kOneThread);
  cv::Mat frame = Grey(90);
  frame(cv::Rect(0, 10, 20, 4)) = cv::Scalar::all(255);
  frame(cv::Rect(50, 40, 4, 4)) = cv::Scalar::all(7);
  scheduler.Update(frame, 1, std::nullopt);
  CHECK(seen.empty());
  const std::vector<Sign> signs = {{.label = "words", .box = {0, 10, 20, 4}}};
  scheduler.Update(frame, 1, signs);
  REQUIRE(seen.size() == 1);
  CHECK(seen[0](12, 10) == seen[0](9, 10));
  CHECK(seen[0](41, 51) == 7);
  CHECK(frame.at<cv::Vec3b>(12, 10)[0] == 255);
}

TEST_CASE("a full run fades only while the view is another") {
  Counting counting;
  ModelScheduler scheduler(counting.Models(), Mode::kTwoThreads);
  scheduler.Update(Grey(90), 0);
  CHECK(scheduler.Update(Grey(90), 0.1).detections.at(0).score == doctest::Approx(0.8));

  // A quarter of the half-life: 2^-0.25 = 0.8409.
  scheduler.Update(Grey(200), 0.25);
  const RoomEvidence later = scheduler.Update(Grey(200), 0.25);
  CHECK(later.detections.at(0).score == doctest::Approx(0.8 * 0.8409).epsilon(1e-3));
  CHECK(later.looks == std::vector<Look>{{"kitchen", 1}});
  CHECK(later.views.size() == 1);
}

TEST_CASE("a look fades, and its views go, once the next is overdue") {
  std::binary_semaphore may_finish(1);
  Counting counting;
  ModelScheduler::Models models = counting.Models();
  models.run_full = [&, run = models.run_full](const cv::Mat& frame) {
    may_finish.acquire();
    return run(frame);
  };
  ModelScheduler scheduler(models, Mode::kLive);
  while (scheduler.Update(Grey(90), 0).views.empty()) std::this_thread::yield();
  // The next is due after 0.6 + 0.4 s, and a half-life is 2 s.
  const RoomEvidence late = scheduler.Update(Grey(200), 3);
  CHECK(late.looks.at(0).probability == doctest::Approx(0.5));
  CHECK(late.views.empty());
  may_finish.release();
}

TEST_CASE("a live scheduler answers while a full run is under way") {
  std::binary_semaphore may_finish(0);
  ModelScheduler::Models models = Counting().Models();
  models.run_full = [&](const cv::Mat&) {
    may_finish.acquire();
    return RoomEvidence();
  };
  ModelScheduler scheduler(models, Mode::kLive);
  for (int i = 0; i < 30; ++i) CHECK(scheduler.Update(Grey(20 + 5 * i), 0.5).looks.size() == 1);
  may_finish.release();
}

}  // namespace placegraph
