#pragma once

#include <cstdint>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "graph/base/bytes.hpp"

namespace placegraph::signs {

float SquaredDistance(std::span<const float> a, std::span<const float> b);

inline std::span<const float> Row(const cv::Mat1f& matrix, size_t row) {
  return {matrix[static_cast<int>(row)], static_cast<size_t>(matrix.cols)};
}

// Labelled feature vectors. Subsets share the vectors and the distances between them, so folds and
// grid searches work each distance out once. For one thread at a time.
class Samples {
 public:
  // Up to this many samples, their distances are kept: 256 MB at most.
  static constexpr size_t kMaxCached = 8192;

  // `features` has a row for each label. Labels are below `classes`. Samples of one group are of
  // one physical sign.
  Samples(cv::Mat1f features, std::vector<uint32_t> labels, std::vector<uint32_t> groups,
          size_t classes);

  Samples Subset(std::span<const size_t> indices) const;

  size_t size() const { return rows_.size(); }
  size_t width() const { return features_.cols; }
  size_t classes() const { return classes_; }
  const std::vector<uint32_t>& labels() const { return labels_; }
  const std::vector<uint32_t>& groups() const { return groups_; }
  std::span<const float> operator[](size_t i) const { return Row(features_, rows_[i]); }

  // A copy of the vectors, one a row.
  cv::Mat1f Matrix() const;

  // The squared Euclidean distance.
  float Distance(size_t i, size_t j) const;

 private:
  cv::Mat1f features_;
  std::shared_ptr<std::vector<float>> distances_;  // Between rows of features_; -1 until known.
  std::vector<size_t> rows_;
  std::vector<uint32_t> labels_;
  std::vector<uint32_t> groups_;
  size_t classes_;
};

// The training and test indices of one fold.
struct FoldSplit {
  FoldSplit(std::span<const int> folds, int held_out);

  std::vector<size_t> train;
  std::vector<size_t> test;
};

// A trained classifier of feature vectors. Threads may share it.
class FeatureClassifier {
 public:
  virtual ~FeatureClassifier() = default;

  // One for each class; they sum to 1.
  virtual std::vector<double> Probabilities(std::span<const float> features) const = 0;

  virtual void Write(ByteWriter& out) const = 0;
};

// A matrix in a model file, as CV_32F or, at half the size, CV_16F. Reading throws kDamaged unless
// it has that many finite numbers.
void WriteMatrix(const cv::Mat1f& matrix, int depth, ByteWriter& out);
cv::Mat1f ReadMatrix(ByteReader& in, int depth, size_t rows, size_t columns);

}  // namespace placegraph::signs
