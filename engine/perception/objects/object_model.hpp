#pragma once

#include <functional>
#include <vector>

#include "engine/perception/objects/export_facts.hpp"
#include "placegraph/detector.hpp"

namespace placegraph::detection {

// A detector, ready to run. Threads may share one.
struct ObjectModel {
  // `frame` is 8-bit BGR. Throws kBadInput for outputs that do not fit the labels.
  std::vector<Detection> Detect(const cv::Mat& frame) const;

  Session session;
  ExportFacts facts;
  LabelTable labels;
  double min_score = 0;
  // The size to stretch a frame to, if the model leaves that open.
  std::function<cv::Size(cv::Size)> usual_size;
};

}  // namespace placegraph::detection
