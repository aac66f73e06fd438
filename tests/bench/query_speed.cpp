// Times Engine::Query, from names to answer, and prints JSON for speed.py.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <ctime>

#include "engine/api/open.hpp"
#include "placegraph/placegraph.hpp"
#include "placegraph/read.hpp"

namespace {

using namespace placegraph;
using Clock = std::chrono::steady_clock;

double CpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// The weights that a query must read: its objects' rows and edges, and its active units' rows.
double WeightBytes(const Engine& engine, const Observation& list) {
  FrameScores scored;
  Answer answer;
  EngineInternals::ClassifierOf(engine).Weigh(Evidence(list.objects), scored, answer);
  if (!scored.is_scored) return 0;
  size_t words = scored.cues.size() * scored.pass.hidden.size() +
                 scored.pass.active.size() * scored.scores.size();
  for (const Cue& cue : scored.cues)
    words += 2 * EngineInternals::ClassifierOf(engine).graph().objects[cue.object].edges.size();
  return 4.0 * static_cast<double>(words);
}

// How fast one core reads a buffer that is far larger than its caches.
double MemoryBytesPerSecond() {
  const std::vector<char> buffer(size_t{512} << 20, 1);
  const double start = CpuSeconds();
  const bool found = std::memchr(buffer.data(), 0, buffer.size()) != nullptr;
  return found ? 0 : static_cast<double>(buffer.size()) / (CpuSeconds() - start);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2 || argc > 3) {
    fmt::print(stderr, "usage: query_speed LISTS [GRAPH]\n");
    return 2;
  }
  const Engine engine({.graph = argc == 3 ? argv[2] : ""});
  std::vector<Observation> lists;
  ReadObservations({argv[1]}, {}, [&](Record& record) { lists.push_back(record.observation); });

  constexpr size_t kQueries = 200'000;
  const double start = CpuSeconds();
  for (size_t i = 0; i < kQueries; ++i) engine.Query(lists.at(i % lists.size()).objects);
  const double mean = (CpuSeconds() - start) / kQueries;

  std::vector<double> times;
  double bytes = 0;
  for (size_t i = 0; i < kQueries / 4; ++i) {
    const auto before = Clock::now();
    engine.Query(lists[i % lists.size()].objects);
    times.push_back(std::chrono::duration<double>(Clock::now() - before).count());
  }
  for (const Observation& list : lists)
    bytes += WeightBytes(engine, list) / static_cast<double>(lists.size());
  std::ranges::sort(times);
  fmt::print(R"({{"mean": {}, "p99": {}, "bytes": {}, "bandwidth": {}}})", mean,
             times[times.size() * 99 / 100], bytes, MemoryBytesPerSecond());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
