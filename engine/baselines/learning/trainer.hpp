#pragma once

#include <cstdint>
#include <span>

#include "engine/perception/signs/crop_classifier.hpp"
#include "graph/base/bytes.hpp"

namespace placegraph::signs {

// One method's training. It keeps what it needs of each image, so that every fold of a
// cross-validation can use it without reading the files again.
class Trainer {
 public:
  virtual ~Trainer() = default;

  // `image` is 8-bit BGR. Images are numbered as they are added, all before the first Fit().
  virtual void Add(const cv::Mat& image, uint32_t label, uint32_t group) = 0;

  // Replaces the model with one that is trained on these images alone.
  virtual void Fit(std::span<const size_t> images) = 0;

  virtual Ranking Classify(size_t image) const = 0;
  virtual void Write(ByteWriter& out) const = 0;
};

inline constexpr size_t kMaxSignClasses = 1000;

void WriteLabels(std::span<const std::string> labels, ByteWriter& out);
std::vector<std::string> ReadLabels(ByteReader& in);

}  // namespace placegraph::signs
