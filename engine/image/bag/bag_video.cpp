#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/image/video/rate_limit.hpp"
#include "graph/base/fail.hpp"
#include "ingest/ros/camera_topic.hpp"
#include "placegraph/bag.hpp"

namespace placegraph {
namespace {

// A bag's readers push its messages, so they run on a thread of their own, a frame ahead.
class BagVideo : public VideoSource {
 public:
  BagVideo(std::vector<std::filesystem::path> files, const std::string& topic, double rate)
      : files_(std::move(files)), topic_(ros::ChooseCameraTopic(files_, topic)), limit_(rate) {}
  BagVideo(const BagVideo&) = delete;
  BagVideo& operator=(const BagVideo&) = delete;

  ~BagVideo() override {
    End(nullptr);
    reader_.join();
  }

  std::optional<VideoFrame> Next() override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return ready_ || has_ended_; });
    if (!ready_ && fault_) std::rethrow_exception(std::exchange(fault_, nullptr));
    changed_.notify_all();
    return std::exchange(ready_, std::nullopt);
  }

 private:
  struct Abandoned : std::exception {};

  void End(std::exception_ptr fault) {
    const std::scoped_lock lock(mutex_);
    has_ended_ = true, fault_ = std::move(fault);
    changed_.notify_all();
  }

  void Take(const ros::ImageMessage& message) {
    t_ += std::max(
        0.0, message.stamp - std::exchange(last_stamp_, message.stamp).value_or(message.stamp));
    const size_t index = count_++;
    if (!limit_.Accepts(t_)) return;
    Image image = message.encoding.empty()
                      ? DecodeImage(std::string(message.data))
                      : ConvertImage({message.data, message.encoding, message.width, message.height,
                                      message.step, message.is_big_endian});
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !ready_ || has_ended_; });
    if (has_ended_) throw Abandoned();
    ready_ = {std::move(image), index, t_, message.stamp, message.pose};
    changed_.notify_all();
  }

  void ReadAll() try {
    ros::ReadCameraTopic(files_, topic_, [&](const ros::ImageMessage& message) { Take(message); });
    End(nullptr);
  } catch (...) {
    End(std::current_exception());
  }

  std::vector<std::filesystem::path> files_;
  std::string topic_;
  video::RateLimit limit_;
  std::optional<double> last_stamp_;
  double t_ = 0;
  size_t count_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<VideoFrame> ready_;
  std::exception_ptr fault_;
  bool has_ended_ = false;
  std::thread reader_{&BagVideo::ReadAll, this};
};

}  // namespace

bool IsRecording(const std::filesystem::path& path) try {
  return !ros::BagsAt(path).empty();
} catch (const Error&) {
  return false;
}

std::unique_ptr<VideoSource> OpenBag(std::span<const std::filesystem::path> paths,
                                     const std::string& topic, double rate) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& path : paths) {
    const std::vector<std::filesystem::path> own = ros::BagsAt(path);
    if (own.empty()) Fail(kBadInput, "{}: this is no bag, and no folder of one", path.string());
    files.insert(files.end(), own.begin(), own.end());
  }
  if (files.empty()) Fail(kBadOption, "give a bag");
  return std::make_unique<BagVideo>(std::move(files), topic, rate);
}

}  // namespace placegraph
