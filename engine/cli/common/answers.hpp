#pragma once

#include <string>

#include "engine/cli/common/command.hpp"
#include "placegraph/placegraph.hpp"

namespace placegraph::cli {

// --json, --top and --explain, and the output that they ask for.
class AnswerOutput {
 public:
  Options Declare();

  bool json() const { return json_; }
  Detail detail() const;

  // One answer among many: a single line, unless more was asked for.
  std::string Line(const Answer& answer, std::string_view id) const;

  // An answer on its own, with suggestions for the names that were ignored.
  std::string Full(const Answer& answer, const Engine& engine) const;

  // What --top and --explain add below an answer.
  std::string Tables(const Answer& answer) const;

 private:
  bool json_ = false;
  std::optional<int> top_;
  bool explain_ = false;
};

}  // namespace placegraph::cli
