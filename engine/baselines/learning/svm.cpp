#include "engine/baselines/learning/svm.hpp"

#include <libsvm/svm.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <set>

#include "query/evaluate/folds.hpp"

namespace placegraph::signs {
namespace {

constexpr int kSearchFolds = 3;
constexpr size_t kMaxSearched = 1500;
constexpr double kCosts[] = {1, 8, 64};
constexpr double kGammas[] = {1, 0.25, 4, 0.0625, 16};  // Over the mean squared distance.

struct FreeModel {
  void operator()(svm_model* model) const { svm_free_and_destroy_model(&model); }
};
using Model = std::unique_ptr<svm_model, FreeModel>;

// Samples as LIBSVM takes them. A precomputed kernel is many times faster than LIBSVM's own on
// dense vectors, but its size is quadratic, so large sets are given as they are.
class Problem {
 public:
  Problem(const Samples& samples, double gamma)
      : gamma_(gamma), precomputed_(samples.size() <= Samples::kMaxCached) {
    nodes_.reserve(samples.size() * ((precomputed_ ? samples.size() : samples.width()) + 2));
    for (size_t i = 0; i < samples.size(); ++i) {
      rows_.push_back(nodes_.data() + nodes_.size());
      int index = 0;
      if (precomputed_) {
        nodes_.push_back({0, static_cast<double>(i + 1)});
        for (size_t j = 0; j < samples.size(); ++j) {
          nodes_.push_back(
              {++index, std::exp(-static_cast<float>(gamma) * samples.Distance(i, j))});
        }
      } else {
        for (const float value : samples[i]) nodes_.push_back({++index, value});
      }
      nodes_.push_back({-1, 0});
      labels_.push_back(samples.labels()[i]);
    }
  }

  Model Train(std::span<const size_t> indices, double cost, bool probabilities) const {
    static std::once_flag silenced;
    std::call_once(silenced, [] { svm_set_print_string_function([](const char*) {}); });
    std::vector<svm_node*> rows;
    std::vector<double> labels;
    for (const size_t i : indices) {
      rows.push_back(rows_[i]);
      labels.push_back(labels_[i]);
    }
    const svm_problem problem = {static_cast<int>(rows.size()), labels.data(), rows.data()};
    const svm_parameter parameter = {.svm_type = C_SVC,
                                     .kernel_type = precomputed_ ? PRECOMPUTED : RBF,
                                     .gamma = gamma_,
                                     .cache_size = 200,
                                     .eps = 1e-3,
                                     .C = cost,
                                     .shrinking = 1,
                                     .probability = probabilities ? 1 : 0};
    return Model(svm_train(&problem, &parameter));
  }

  size_t CountCorrect(const svm_model& model, std::span<const size_t> indices) const {
    return std::ranges::count_if(
        indices, [&](size_t i) { return svm_predict(&model, rows_[i]) == labels_[i]; });
  }

 private:
  double gamma_;
  bool precomputed_;
  std::vector<svm_node> nodes_;
  std::vector<svm_node*> rows_;
  std::vector<double> labels_;
};

double MeanDistance(const Samples& samples) {
  double sum = 0;
  for (size_t i = 0; i < samples.size(); ++i) {
    for (size_t j = 0; j < samples.size(); ++j) sum += samples.Distance(i, j);
  }
  return sum > 0 ? sum / static_cast<double>(samples.size() * samples.size()) : 1;
}

Samples Subsampled(const Samples& samples) {
  const size_t parts = (samples.size() + kMaxSearched - 1) / kMaxSearched;
  if (parts < 2) return samples;
  const int folds = static_cast<int>(std::min<size_t>(parts, kMaxFolds));
  return samples.Subset(FoldSplit(StratifiedFolds(samples.labels(), folds), 0).test);
}

}  // namespace

Svm::Settings Svm::GridSearch(const Samples& samples) {
  const Samples searched = Subsampled(samples);
  const double unit = 1 / MeanDistance(searched);
  Settings best = {.gamma = unit};
  if (std::set(searched.groups().begin(), searched.groups().end()).size() < kSearchFolds) {
    return best;
  }
  const std::vector<int> folds = GroupedFolds(searched.labels(), searched.groups(), kSearchFolds);
  size_t best_correct = 0;
  for (const double gamma : kGammas) {
    const Problem problem(searched, gamma * unit);
    for (const double cost : kCosts) {
      size_t correct = 0;
      for (int fold = 0; fold < kSearchFolds; ++fold) {
        const FoldSplit split(folds, fold);
        correct += problem.CountCorrect(*problem.Train(split.train, cost, false), split.test);
      }
      if (correct > best_correct) best = {cost, gamma * unit};
      best_correct = std::max(best_correct, correct);
    }
  }
  return best;
}

Svm::Svm(const Samples& samples, Settings settings)
    : classes_(samples.classes()), gamma_(static_cast<float>(settings.gamma)) {
  std::vector<size_t> all(samples.size());
  std::iota(all.begin(), all.end(), 0);
  const Problem problem(samples, gamma_);
  const Model model = problem.Train(all, settings.cost, /*probabilities=*/true);

  const int count = model->nr_class;
  labels_.assign(model->label, model->label + count);
  vectors_per_class_.assign(model->nSV, model->nSV + count);
  std::vector<size_t> support(model->sv_indices, model->sv_indices + model->l);
  for (size_t& index : support) --index;
  vectors_ = samples.Subset(support).Matrix();
  coefficients_.create(count - 1, model->l);
  for (int i = 0; i + 1 < count; ++i) std::copy_n(model->sv_coef[i], model->l, coefficients_[i]);
  pairs_.create(3, count * (count - 1) / 2);
  std::copy_n(model->rho, pairs_.cols, pairs_[0]);
  std::copy_n(model->probA, pairs_.cols, pairs_[1]);
  std::copy_n(model->probB, pairs_.cols, pairs_[2]);
}

Svm::Svm(ByteReader& in, size_t classes, size_t width)
    : classes_(classes), gamma_(in.Fixed<float>()) {
  const size_t count = in.Length(classes);
  ByteReader::Expect(count > 0 && gamma_ > 0 && std::isfinite(gamma_));
  size_t vectors = 0;
  for (size_t i = 0; i < count; ++i) {
    labels_.push_back(static_cast<int>(in.Number(classes - 1)));
    vectors += vectors_per_class_.emplace_back(static_cast<int>(in.Length()));
  }
  ByteReader::Expect(count == 1 || vectors > 0);
  vectors_ = ReadMatrix(in, CV_16F, vectors, width);
  coefficients_ = ReadMatrix(in, CV_32F, count - 1, vectors);
  pairs_ = ReadMatrix(in, CV_32F, 3, count * (count - 1) / 2);
}

void Svm::Write(ByteWriter& out) const {
  out.Fixed(gamma_);
  out.Number(labels_.size());
  for (size_t i = 0; i < labels_.size(); ++i) {
    out.Number(labels_[i]);
    out.Number(vectors_per_class_[i]);
  }
  WriteMatrix(vectors_, CV_16F, out);
  WriteMatrix(coefficients_, CV_32F, out);
  WriteMatrix(pairs_, CV_32F, out);
}

std::vector<double> Svm::Probabilities(std::span<const float> features) const {
  std::vector<double> estimates(labels_.size(), 1);
  if (labels_.size() > 1) {
    // Node i holds the kernel against support vector i, and stands for that vector in the model.
    const int count = vectors_.rows;
    std::vector<svm_node> kernel(count + 2, {-1, 0});
    std::vector<svm_node> serials(count);
    std::vector<svm_node*> vectors(count);
    for (int i = 0; i < count; ++i) {
      kernel[i + 1] = {i + 1, std::exp(-gamma_ * SquaredDistance(features, Row(vectors_, i)))};
      serials[i] = {0, static_cast<double>(i + 1)};
      vectors[i] = &serials[i];
    }
    // LIBSVM only reads these, though its pointers are not const.
    std::vector<double*> coefficients(coefficients_.rows);
    for (int i = 0; i < coefficients_.rows; ++i) {
      coefficients[i] = const_cast<double*>(coefficients_[i]);
    }
    const svm_model model = {.param = {.svm_type = C_SVC, .kernel_type = PRECOMPUTED},
                             .nr_class = static_cast<int>(labels_.size()),
                             .l = count,
                             .SV = vectors.data(),
                             .sv_coef = coefficients.data(),
                             .rho = const_cast<double*>(pairs_[0]),
                             .probA = const_cast<double*>(pairs_[1]),
                             .probB = const_cast<double*>(pairs_[2]),
                             .label = const_cast<int*>(labels_.data()),
                             .nSV = const_cast<int*>(vectors_per_class_.data())};
    svm_predict_probability(&model, kernel.data(), estimates.data());
  }
  std::vector<double> probabilities(classes_);
  for (size_t i = 0; i < labels_.size(); ++i) probabilities[labels_[i]] = estimates[i];
  return probabilities;
}

}  // namespace placegraph::signs
