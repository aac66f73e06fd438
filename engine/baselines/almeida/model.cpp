#include "engine/baselines/almeida/model.hpp"

#include <algorithm>

#include "engine/baselines/almeida/neighbours.hpp"
#include "engine/baselines/almeida/perceptron.hpp"
#include "engine/baselines/almeida/standardiser.hpp"
#include "engine/baselines/learning/svm.hpp"

namespace placegraph::signs::almeida {
namespace {

// A histogram's few large bins would hide the rest from an SVM. HOG and DAISY are even already.
bool Standardises(const Method& method) {
  const bool histogram =
      method.descriptor == Descriptor::kLbp || method.descriptor == Descriptor::kColour;
  return method.classifier == Classifier::kPerceptron ||
         (method.classifier == Classifier::kSvm && histogram);
}

// `source` is the samples to train on, or a reader and the sizes to read.
template <typename... Source>
std::unique_ptr<FeatureClassifier> MakeClassifier(Classifier kind, Source&... source) {
  if (kind == Classifier::kSvm) return std::make_unique<Svm>(source...);
  if (kind == Classifier::kNeighbours) return std::make_unique<NearestNeighbours>(source...);
  return std::make_unique<Perceptron>(source...);
}

struct Model : CropClassifier {
  Ranking Classify(const cv::Mat& crop) const override { return Of(Describe(descriptor, crop)); }

  Ranking Of(std::span<const float> features) const {
    const std::vector<double> probabilities =
        standardiser ? classifier->Probabilities(standardiser->Apply(features))
                     : classifier->Probabilities(features);
    return Rank(labels, std::vector<float>(probabilities.begin(), probabilities.end()));
  }

  Descriptor descriptor = Descriptor::kHog;
  std::vector<std::string> labels;
  std::optional<Standardiser> standardiser;
  std::unique_ptr<FeatureClassifier> classifier;
};

class DescriptorTrainer : public Trainer {
 public:
  DescriptorTrainer(const Method& method, std::vector<std::string> labels) : method_(method) {
    model_.descriptor = method.descriptor;
    model_.labels = std::move(labels);
  }

  void Add(const cv::Mat& image, uint32_t label, uint32_t group) override {
    features_.push_back(cv::Mat1f(Describe(model_.descriptor, image), true).reshape(1, 1));
    labels_.push_back(label);
    groups_.push_back(group);
  }

  void Fit(std::span<const size_t> images) override {
    if (!samples_) samples_.emplace(features_, labels_, groups_, model_.labels.size());
    Samples samples = samples_->Subset(images);
    if (Standardises(method_)) samples = model_.standardiser.emplace(samples).Apply(samples);
    model_.classifier = MakeClassifier(method_.classifier, samples);
  }

  Ranking Classify(size_t image) const override { return model_.Of(Row(features_, image)); }

  void Write(ByteWriter& out) const override {
    WriteLabels(model_.labels, out);
    if (model_.standardiser) model_.standardiser->Write(out);
    model_.classifier->Write(out);
  }

 private:
  Method method_;
  cv::Mat1f features_;
  std::vector<uint32_t> labels_;
  std::vector<uint32_t> groups_;
  std::optional<Samples> samples_;
  Model model_;
};

}  // namespace

const std::vector<Method>& Methods() {
  static const std::vector<Method> methods = [] {
    std::vector<Method> all;
    for (const auto& [name, descriptor] :
         {std::pair<std::string, Descriptor>("lbp", Descriptor::kLbp),
          {"colour", Descriptor::kColour},
          {"hog", Descriptor::kHog},
          {"daisy", Descriptor::kDaisy}}) {
      all.push_back({name + "-svm", descriptor, Classifier::kSvm});
      all.push_back({name + "-knn", descriptor, Classifier::kNeighbours});
      all.push_back({name + "-mlp", descriptor, Classifier::kPerceptron});
    }
    return all;
  }();
  return methods;
}

const Method* FindMethod(std::string_view name) {
  const auto found = std::ranges::find(Methods(), name, &Method::name);
  return found == Methods().end() ? nullptr : &*found;
}

std::unique_ptr<Trainer> MakeTrainer(const Method& method, std::vector<std::string> labels) {
  return std::make_unique<DescriptorTrainer>(method, std::move(labels));
}

std::shared_ptr<const CropClassifier> ReadModel(const Method& method, ByteReader& in) {
  auto model = std::make_shared<Model>();
  model->descriptor = method.descriptor;
  model->labels = ReadLabels(in);
  const size_t classes = model->labels.size();
  const size_t width = DescriptorWidth(method.descriptor);
  if (Standardises(method)) model->standardiser.emplace(in, width);
  model->classifier = MakeClassifier(method.classifier, in, classes, width);
  return model;
}

}  // namespace placegraph::signs::almeida
