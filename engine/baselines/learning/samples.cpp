#include "engine/baselines/learning/samples.hpp"

#include <algorithm>
#include <numeric>
#include <opencv2/core.hpp>

#include "query/model/simd.hpp"

namespace placegraph::signs {

float SquaredDistance(std::span<const float> a, std::span<const float> b) {
  float total = 0;
  simd::Run([&] {
    simd::Lanes sums = {};
    size_t i = 0;
    for (; i + simd::kLanes <= a.size(); i += simd::kLanes) {
      simd::Lanes x;
      simd::Lanes y;
      std::memcpy(&x, &a[i], sizeof x);
      std::memcpy(&y, &b[i], sizeof y);
      sums += (x - y) * (x - y);
    }
    total = simd::Sum(sums);
    for (; i < a.size(); ++i) total += (a[i] - b[i]) * (a[i] - b[i]);
  });
  return total;
}

Samples::Samples(cv::Mat1f features, std::vector<uint32_t> labels, std::vector<uint32_t> groups,
                 size_t classes)
    : features_(std::move(features)),
      distances_(std::make_shared<std::vector<float>>()),
      rows_(labels.size()),
      labels_(std::move(labels)),
      groups_(std::move(groups)),
      classes_(classes) {
  std::iota(rows_.begin(), rows_.end(), 0);
}

Samples Samples::Subset(std::span<const size_t> indices) const {
  Samples subset(features_, {}, {}, classes_);
  subset.distances_ = distances_;
  for (const size_t i : indices) {
    subset.rows_.push_back(rows_[i]);
    subset.labels_.push_back(labels_[i]);
    subset.groups_.push_back(groups_[i]);
  }
  return subset;
}

cv::Mat1f Samples::Matrix() const {
  cv::Mat1f matrix(static_cast<int>(size()), features_.cols);
  for (int i = 0; i < matrix.rows; ++i) std::ranges::copy((*this)[i], matrix[i]);
  return matrix;
}

float Samples::Distance(size_t i, size_t j) const {
  const size_t all = features_.rows;
  if (all > kMaxCached) return SquaredDistance((*this)[i], (*this)[j]);
  std::vector<float>& known = *distances_;
  if (known.empty()) known.assign(all * all, -1);
  float& distance = known[rows_[i] * all + rows_[j]];
  if (distance < 0) {
    distance = known[rows_[j] * all + rows_[i]] = SquaredDistance((*this)[i], (*this)[j]);
  }
  return distance;
}

FoldSplit::FoldSplit(std::span<const int> folds, int held_out) {
  for (size_t i = 0; i < folds.size(); ++i) (folds[i] == held_out ? test : train).push_back(i);
}

void WriteMatrix(const cv::Mat1f& matrix, int depth, ByteWriter& out) {
  cv::Mat stored;
  matrix.convertTo(stored, depth);
  out.Text({reinterpret_cast<const char*>(stored.data), stored.total() * stored.elemSize()});
}

cv::Mat1f ReadMatrix(ByteReader& in, int depth, size_t rows, size_t columns) {
  const std::string_view bytes = in.Text();
  ByteReader::Expect(bytes.size() == rows * columns * CV_ELEM_SIZE(depth));
  if (bytes.empty()) return {};
  cv::Mat stored(static_cast<int>(rows), static_cast<int>(columns), depth);
  std::memcpy(stored.data, bytes.data(), bytes.size());
  cv::Mat1f matrix;
  stored.convertTo(matrix, CV_32F);
  ByteReader::Expect(cv::checkRange(matrix));
  return matrix;
}

}  // namespace placegraph::signs
