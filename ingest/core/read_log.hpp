#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "ingest/core/input_file.hpp"
#include "placegraph/read.hpp"

namespace placegraph {

// A fault that already names its place, and that skip_bad does not pass.
class Stop : public Error {
 public:
  explicit Stop(const std::string& message) : Error(kBadInput, message) {}
};

// Gives faults their file and line, and counts what was read and what was passed over.
class ReadLog {
 public:
  ReadLog(const ReadOptions& options, const InputFile& file) : options_(options), file_(file) {}

  // Runs `read`, and returns false if it met bad input that is to be skipped.
  template <typename Action>
  bool Try(size_t line, Action read) {
    const size_t outer = std::exchange(line_, line);
    bool is_good = true;
    try {
      read();
    } catch (const Error&) {
      PassOrThrow("record");
      is_good = false;
    }
    line_ = outer;
    return is_good;
  }

  // Reports a bad record, which stops the read unless skip_bad is set.
  void Reject(size_t line, const std::string& cause) {
    Try(line, [&] { throw Error(kBadInput, cause); });
  }

  // Call it while an Error is being handled. `what` is "record" or "file".
  void PassOrThrow(std::string_view what);

  void Skip(std::string_view what, std::string_view why, std::string_view name = {},
            bool is_routine = false);
  void SkipTime(std::string_view text) {
    Skip("time", "neither seconds nor an ISO 8601 date and time", text);
  }
  void SkipFile(const std::filesystem::path& file, std::string_view why);

  // The line to name for a fault outside Try(); 0 is wherever the input has got to.
  void SetLine(size_t line) { line_ = line; }
  size_t line() const { return line_; }

  // "rooms.csv:12".
  std::string Place() const;

  ReadSummary& summary() { return summary_; }

 private:
  Skipped& Tally(std::string_view what, std::string_view why);

  const ReadOptions& options_;
  const InputFile& file_;
  ReadSummary summary_;
  size_t line_ = 0;
};

}  // namespace placegraph
