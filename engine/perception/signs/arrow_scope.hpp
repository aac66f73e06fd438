#pragma once

#include <span>
#include <vector>

#include "engine/perception/signs/item.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

// Tells what each arrow governs, from the panel's edges, lines, colours and layout. Threads may
// share one.
class ArrowScope {
 public:
  explicit ArrowScope(const Runtime& runtime);

  // For each of `arrows`, the chance that it governs each of `items`.
  std::vector<std::vector<double>> Chances(const cv::Mat& frame, std::span<const Item> arrows,
                                           std::span<const Item> items) const;

 private:
  Session session_;
};

}  // namespace placegraph::signs
