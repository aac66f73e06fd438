#pragma once

#include <string>

#include "graph/base/output.hpp"
#include "placegraph/metrics.hpp"

namespace placegraph {

inline constexpr OutputKind kHtmlReport = {
    "a report",
    "<!DOCTYPE html>\n<html lang=en><head><meta charset=utf-8>"
    "<meta name=viewport content=\"width=device-width, initial-scale=1\">"
    "<meta http-equiv=Content-Security-Policy "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">"};

// What an evaluation was of. All are plain text.
struct ReportSubject {
  std::string title = "Evaluation";
  std::string noun = "scene";  // What a label is.
  std::string nouns = "scenes";
};

// One HTML page that needs no script, network or other file. It draws the labels with the most
// records, up to 50 in the confusion matrix and 1,000 as bars, and says so if that is not all.
std::string HtmlReport(const Evaluation& evaluation, const ReportSubject& subject);

}  // namespace placegraph
