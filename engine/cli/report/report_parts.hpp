#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/cli/report/report.hpp"

namespace placegraph::report {

// `text` as it may stand in an HTML element or a quoted attribute.
std::string Escape(std::string_view text);

// A name that is cut short if it is long, and shown whole under the pointer.
std::string Name(std::string_view name);

// "999", "1.3k", "12k", "3M": short enough for a cell.
std::string ShortCount(uint64_t count);

// How many labels are some record's true label.
size_t SupportedLabels(const Evaluation& evaluation);

// The indices of up to `limit` labels, in order of name: those with the most support and then, if
// `with_unsupported`, those most often predicted.
std::vector<size_t> CommonestLabels(const Evaluation& evaluation, size_t limit,
                                    bool with_unsupported);

std::string ConfusionMatrix(const Evaluation& evaluation, const ReportSubject& subject);

}  // namespace placegraph::report
