#include "engine/cli/graph/batch.hpp"

#include <deque>
#include <future>
#include <thread>
#include <utility>

#include "engine/cli/common/terminal.hpp"
#include "graph/base/fail.hpp"

namespace placegraph::cli {
namespace {

using Respond = std::function<std::string(const Observation&)>;

// Enough work to be worth a thread, counted in objects.
constexpr size_t kChunkWork = 8192;

// Observations that one thread answers. Chunks are reused, to avoid allocating names again.
struct Chunk {
  std::vector<Observation> observations;
  size_t size = 0;
  size_t work = 0;
  std::string text;
};

class Pipeline {
 public:
  Pipeline(size_t threads, const Respond& respond) : threads_(threads), respond_(respond) {}

  void Add(Observation& observation) {
    if (threads_ == 1) return Print(respond_(observation));
    if (filling_.size == filling_.observations.size()) filling_.observations.emplace_back();
    filling_.work += 4 + observation.objects.size();
    std::swap(filling_.observations[filling_.size++], observation);
    if (filling_.work < kChunkWork) return;
    Chunk full = std::exchange(filling_, running_.size() < threads_ ? Chunk() : PrintOldest());
    running_.push_back(std::async(std::launch::async, &Pipeline::Answer, this, std::move(full)));
  }

  void Drain() {
    while (!running_.empty()) PrintOldest();
    filling_ = Answer(std::move(filling_));
    Print(filling_.text);
    Flush();
  }

 private:
  Chunk Answer(Chunk chunk) const {
    chunk.text.clear();
    for (size_t i = 0; i < chunk.size; ++i) chunk.text += respond_(chunk.observations[i]);
    chunk.size = chunk.work = 0;
    return chunk;
  }

  Chunk PrintOldest() {
    std::future<Chunk> oldest = std::move(running_.front());
    running_.pop_front();
    Chunk chunk = oldest.get();
    Print(chunk.text);
    return chunk;
  }

  size_t threads_;
  const Respond& respond_;
  Chunk filling_;
  std::deque<std::future<Chunk>> running_;
};

}  // namespace

void PrintInOrder(const std::vector<std::filesystem::path>& paths, ReadOptions options, int threads,
                  const Respond& respond) {
  constexpr int kMaxThreads = 1024;
  if (threads < 0 || threads > kMaxThreads)
    Fail(kBadOption, "--threads must be from 1 to {}", kMaxThreads);
  Pipeline pipeline(threads > 0 ? threads : std::max(1U, std::thread::hardware_concurrency()),
                    respond);
  options.before_wait = [&] { pipeline.Drain(); };
  try {
    ReadObservations(paths, options, [&](Record& record) { pipeline.Add(record.observation); });
  } catch (const Error&) {
    pipeline.Drain();
    throw;
  }
  pipeline.Drain();
}

}  // namespace placegraph::cli
