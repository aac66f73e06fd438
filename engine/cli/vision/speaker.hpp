#pragma once

#include <sys/types.h>

#include <chrono>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "placegraph/see.hpp"
#include "placegraph/speech_queue.hpp"

namespace placegraph::cli {

// Says a queue's utterances through speech-dispatcher or espeak-ng, and prints each as it starts.
// A line on standard input asks for a repeat, or for more if it starts with "m".
class Speaker {
 public:
  // Throws kNotFound if neither program is installed.
  explicit Speaker(const std::string& language, bool prints);
  ~Speaker();

  // Throws kSystem if the voice has failed, since its silence would pass for a clear way.
  void Hear(const Sight& sight, const SpeechOptions& options, double age);
  void Hear(std::span<const Message> all);

  // Returns when all has been said that still can be.
  void Drain();

  double Now() const;

 private:
  void Run(const std::stop_token& stop);
  void Start(const Utterance& utterance);
  void Stop();
  void ReadKeys();
  void Check() const;

  std::vector<std::string> command_;
  bool prints_, has_keys_ = true;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex guard_;  // For all below.
  SpeechQueue queue_;
  Sight latest_;
  pid_t voice_ = 0;
  uint64_t id_ = 0;
  std::string fault_;
  std::jthread thread_;
};

}  // namespace placegraph::cli
