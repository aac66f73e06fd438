#include "engine/image/video/newest.hpp"

#include <semaphore>

#include "tests/support/checks.hpp"

namespace placegraph {
namespace {

// Gives frames 0 to 9 at once, waits, and then fails.
struct Burst : VideoSource {
  std::binary_semaphore has_given{0}, may_fail{0};
  size_t next = 0;

  std::optional<VideoFrame> Next() override {
    if (next < 10) return VideoFrame{.index = next++};
    has_given.release();
    may_fail.acquire();
    throw Error(Error::Kind::kSystem, "unplugged");
  }
};

}  // namespace

TEST_CASE("a slow reader of a camera gets its newest frame, once, and then its fault") {
  auto source = std::make_unique<Burst>();
  Burst& burst = *source;
  const std::unique_ptr<VideoSource> camera = video::OnlyNewest(std::move(source));
  burst.has_given.acquire();
  CHECK(camera->Next().value_or(VideoFrame()).index == 9);
  burst.may_fail.release();
  CheckFails(Error::Kind::kSystem, "unplugged", [&] { camera->Next(); });
}

}  // namespace placegraph
