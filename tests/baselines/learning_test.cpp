#include <doctest/doctest.h>

#include <cmath>
#include <numeric>
#include <opencv2/core.hpp>

#include "engine/baselines/almeida/neighbours.hpp"
#include "engine/baselines/almeida/perceptron.hpp"
#include "engine/baselines/learning/svm.hpp"
#include "tests/support/checks.hpp"

namespace placegraph::signs {
namespace {

// Class 2 in two opposite corners and class 0 in the others, which no line separates. Class 1 has
// no samples.
Samples Corners(int count) {
  cv::Mat1f points(count, 2);
  cv::RNG(1).fill(points, cv::RNG::NORMAL, 0, 0.15);
  std::vector<uint32_t> labels(count);
  std::vector<uint32_t> groups(count);
  for (int i = 0; i < count; ++i) {
    points(i, 0) += i % 2 == 0 ? -1 : 1;
    points(i, 1) += i % 4 < 2 ? -1 : 1;
    labels[i] = points(i, 0) * points(i, 1) > 0 ? 2 : 0;
    groups[i] = i;
  }
  return {points, labels, groups, 3};
}

template <typename Classifier>
void CheckLearnedCorners(const Classifier& trained) {
  ByteWriter out;
  trained.Write(out);
  ByteReader in(out.bytes());
  const Classifier stored(in, 3, 2);
  CHECK(in.rest().empty());
  for (const std::vector<float>& corner : {std::vector<float>{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
    const std::vector<double> shares = trained.Probabilities(corner);
    const size_t label = corner[0] == corner[1] ? 2 : 0;
    CHECK(shares[label] > 0.6);
    CHECK(std::accumulate(shares.begin(), shares.end(), 0.0) == doctest::Approx(1));
    CHECK(stored.Probabilities(corner)[label] == doctest::Approx(shares[label]).epsilon(0.002));
  }
  for (size_t size = 0; size < out.bytes().size(); size += 1 + size / 4) {
    ByteReader cut(std::string_view(out.bytes()).substr(0, size));
    CheckFails(kDamaged, "damaged", [&] { return Classifier(cut, 3, 2); });
  }
}

TEST_CASE("each sign classifier learns what no line separates, and survives storage") {
  const Samples samples = Corners(60);
  CheckLearnedCorners(Svm(samples, Svm::GridSearch(samples)));
  CheckLearnedCorners(NearestNeighbours(samples));
  // Logistic units need many steps to leave their linear start, and more samples bring them.
  CheckLearnedCorners(Perceptron(Corners(12000)));
}

TEST_CASE("the SVM also learns from more samples than a kernel is kept for") {
  CheckLearnedCorners(Svm(Corners(Samples::kMaxCached + 1), {}));
}

TEST_CASE("a fold of one class gives an SVM that answers it") {
  const Samples one = Corners(8).Subset(std::vector<size_t>{0, 3, 4, 7});
  CHECK(Svm(one, Svm::GridSearch(one)).Probabilities(one[0]) == std::vector<double>{0, 0, 1});
}

TEST_CASE("five neighbours vote, and the nearer break a tie") {
  const cv::Mat1f line = (cv::Mat1f(6, 1) << 1, 2, 3, 4, 5, 6);
  const NearestNeighbours neighbours(Samples(line, {1, 0, 2, 0, 1, 0}, {0, 1, 2, 3, 4, 5}, 3));
  const std::vector<double> shares = neighbours.Probabilities(std::vector<float>{0});
  CHECK(shares[0] == doctest::Approx(0.4));
  CHECK(shares[2] == doctest::Approx(0.2));
  CHECK(shares[1] > shares[0]);
}

TEST_CASE("a subset's distances are those of its own samples") {
  const Samples samples = Corners(8);
  const Samples subset = samples.Subset(std::vector<size_t>{5, 2});
  const float apart = std::hypot(samples[5][0] - samples[2][0], samples[5][1] - samples[2][1]);
  CHECK(samples.Distance(0, 1) > 0);
  CHECK(subset.Distance(0, 1) == doctest::Approx(apart * apart));
}

}  // namespace
}  // namespace placegraph::signs
