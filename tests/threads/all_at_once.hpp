#pragma once

#include <latch>
#include <string>
#include <thread>
#include <vector>

namespace placegraph {

// What `work` returns on each of `count` threads that start together.
template <typename Work>
std::vector<std::string> AllAtOnce(int count, Work work) {
  std::vector<std::string> results(count);
  std::latch start(count);
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (std::string& result : results) {
    threads.emplace_back([&] {
      start.arrive_and_wait();
      result = work();
    });
  }
  threads.clear();
  return results;
}

}  // namespace placegraph
