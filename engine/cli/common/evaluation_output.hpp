#pragma once

#include <string>

#include "engine/cli/common/command.hpp"
#include "engine/cli/report/report.hpp"

namespace placegraph::cli {

// The --json and --report options of a command that evaluates, and what they ask for.
class EvaluationOutput {
 public:
  Options Declare();

  // Throws if the report has nowhere to go. Call it before the long work.
  void Check() const;

  // Prints the table or the JSON, then writes the report.
  void Write(const Evaluation& evaluation, const ReportSubject& subject) const;

  // Prints the two side by side, under these names.
  void Write(const Comparison& comparison, const std::string& first,
             const std::string& second) const;

  bool json() const { return json_; }
  bool has_report() const { return !report_.empty(); }

 private:
  bool json_ = false;
  std::string report_;
};

}  // namespace placegraph::cli
