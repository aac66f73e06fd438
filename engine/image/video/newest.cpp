#include "engine/image/video/newest.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace placegraph::video {
namespace {

class Newest : public VideoSource {
 public:
  explicit Newest(std::unique_ptr<VideoSource> live)
      : live_(std::move(live)), thread_([this](const std::stop_token& stop) { Drain(stop); }) {}

  std::optional<VideoFrame> Next() override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return newest_ || has_ended_; });
    if (!newest_ && fault_) std::rethrow_exception(fault_);
    return std::exchange(newest_, std::nullopt);
  }

 private:
  void Drain(const std::stop_token& stop) {
    for (bool has_frame = true; has_frame && !stop.stop_requested();) {
      std::optional<VideoFrame> frame;
      std::exception_ptr fault;
      try {
        frame = live_->Next();
      } catch (...) {
        fault = std::current_exception();
      }
      has_frame = frame.has_value();
      const std::lock_guard lock(mutex_);
      if (frame) newest_ = std::move(frame);
      fault_ = fault;
      has_ended_ = !has_frame;
      changed_.notify_one();
    }
  }

  std::unique_ptr<VideoSource> live_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<VideoFrame> newest_;
  std::exception_ptr fault_;
  bool has_ended_ = false;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<VideoSource> OnlyNewest(std::unique_ptr<VideoSource> live) {
  return std::make_unique<Newest>(std::move(live));
}

}  // namespace placegraph::video
