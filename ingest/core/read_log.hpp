#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "ingest/core/input_file.hpp"
#include "placegraph/read.hpp"

namespace placegraph {

// An error that already has its file and line, and that skip_bad does not skip.
class FatalError : public Error {
 public:
  explicit FatalError(const std::string& message) : Error(kBadInput, message) {}
};

// Adds the file and line to errors, and counts what was read and skipped.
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
      SkipOrThrow("record");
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
  void SkipOrThrow(std::string_view what);

  void Skip(std::string_view what, std::string_view why, std::string_view name = {},
            bool is_routine = false);
  void SkipTime(std::string_view text) {
    Skip("time", "neither seconds nor an ISO 8601 date and time", text);
  }
  void SkipFile(const std::filesystem::path& file, std::string_view why);

  // The line to name for an error outside Try(); 0 is wherever the input has got to.
  void SetLine(size_t line) { line_ = line; }
  size_t line() const { return line_; }

  // "rooms.csv:12".
  std::string Location() const;

  ReadSummary& summary() { return summary_; }

 private:
  Skipped& CountSkip(std::string_view what, std::string_view why);

  const ReadOptions& options_;
  const InputFile& file_;
  ReadSummary summary_;
  size_t line_ = 0;
};

}  // namespace placegraph
