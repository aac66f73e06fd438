#include "placegraph/sign_training.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/baselines/almeida/model.hpp"
#include "engine/baselines/sign_model.hpp"
#include "engine/baselines/subway/pipeline.hpp"
#include "engine/baselines/subway/trainer.hpp"
#include "engine/baselines/training/labelled_images.hpp"
#include "engine/image/image.hpp"
#include "graph/base/files.hpp"
#include "graph/base/output.hpp"
#include "graph/base/text.hpp"
#include "query/evaluate/evaluator.hpp"
#include "query/evaluate/folds.hpp"

namespace placegraph {
namespace {

using signs::DataSplit;
using signs::LabelledImage;
using Images = std::vector<LabelledImage>;

constexpr int kDefaultFolds = 10;
constexpr double kConfidentSign = 0.9;

bool IsHeldOut(const LabelledImage& image) { return image.split > DataSplit::kTrain; }

bool Has(const Images& images, DataSplit split) {
  return std::ranges::count(images, split, &LabelledImage::split) > 0;
}

// Removes the val and test splits, and returns how many images they had.
size_t KeepTrainable(Images& images) {
  const size_t held_out = std::erase_if(images, IsHeldOut);
  if (images.empty()) {
    Fail(kBadInput, "nothing to train on: every image is in the val or test split");
  }
  return held_out;
}

// The split that is scored; kUnstated if none is held out.
DataSplit ScoredSplit(const Images& images) {
  if (Has(images, DataSplit::kTest)) return DataSplit::kTest;
  return Has(images, DataSplit::kValidation) ? DataSplit::kValidation : DataSplit::kUnstated;
}

std::string SplitName(DataSplit split) {
  if (split == DataSplit::kUnstated) return "all images";
  return split == DataSplit::kTest ? "the test split" : "the val split";
}

// Each path is split on its own, so a set without splits counts whole beside one that has them.
std::pair<Images, std::string> ScoredImages(const SignData& data) {
  Images scored;
  std::set<std::string> names;
  for (const std::filesystem::path& path : data.paths) {
    const Images images = signs::ListLabelledImages({&path, 1});
    const DataSplit split = ScoredSplit(images);
    names.insert(SplitName(split));
    for (const LabelledImage& image : images) {
      if (split == DataSplit::kUnstated || image.split == split) scored.push_back(image);
    }
  }
  return {scored, names.size() == 1 ? *names.begin() : "each set's held-out split, or all of it"};
}

void ForEachReadable(const Images& images, const SignData& data,
                     const std::function<void(const LabelledImage&, const cv::Mat&)>& use) {
  size_t read = 0;
  for (size_t done = 0; const LabelledImage& image : images) {
    if (data.progress) data.progress("Reading images", done++, images.size());
    cv::Mat pixels;
    try {
      pixels = ReadImageFile(image.path);
    } catch (const Error& error) {
      if (!data.unreadable) throw;
      data.unreadable(error);
      continue;
    }
    use(image, pixels);
    ++read;
  }
  if (read == 0) Fail(kBadInput, "none of the images can be read");
}

// A folder named "No Smoking" is the model's "no_smoking".
bool SameLabel(std::string_view a, std::string_view b) {
  return a == b || (!SpellingKey(a).empty() && SpellingKey(a) == SpellingKey(b));
}

// Counts answers, under the first spelling that the images have for each label.
class SignScorer {
 public:
  explicit SignScorer(const Images& images) {
    for (const LabelledImage& image : images) Spelling(image.label);
  }

  void Add(const std::string& truth, const signs::Ranking& ranking) {
    const auto top3 = std::span(ranking).first(std::min<size_t>(3, ranking.size()));
    const double confidence = std::clamp(ranking[0].confidence, 0.0, 1.0);
    evaluator_.Add({.truth = Spelling(truth),
                    .label = Spelling(ranking[0].label),
                    .confidence = confidence,
                    .confident = confidence >= kConfidentSign,
                    .truth_in_top3 = std::ranges::any_of(top3, [&](const Classification& answer) {
                      return answer.confidence > 0 && SameLabel(answer.label, truth);
                    })});
  }

  Evaluation Result() const { return evaluator_.Result(); }

 private:
  const std::string& Spelling(const std::string& label) {
    const std::string key = SpellingKey(label);
    return spellings_.try_emplace(key.empty() ? label : key, label).first->second;
  }

  std::map<std::string, std::string> spellings_;
  Evaluator evaluator_;
};

// A trainer that has been given every readable image, and what is known of those images.
struct TrainingSet {
  TrainingSet(const Images& images, std::string_view method, const SignData& data) {
    std::set<std::string> names;
    for (const LabelledImage& image : images) names.insert(image.label);
    if (images.size() > kMaxTrainingImages || names.size() > signs::kMaxSignClasses) {
      Fail(kBadInput, "{} of {} labels are past the limits of {} and {}",
           Plural(images.size(), "image"), names.size(), kMaxTrainingImages,
           signs::kMaxSignClasses);
    }
    classes.assign(names.begin(), names.end());
    if (method == signs::kPaperMethod) {
      trainer = signs::subway::MakeTrainer(classes, data.progress);
    } else if (const signs::almeida::Method* found = signs::almeida::FindMethod(method)) {
      trainer = signs::almeida::MakeTrainer(*found, classes);
    } else {
      Fail(kBadOption, "there is no sign method named '{}'", method);
    }

    std::map<std::string, uint32_t> group_numbers;
    ForEachReadable(images, data, [&](const LabelledImage& image, const cv::Mat& pixels) {
      const auto own = static_cast<uint32_t>(groups.size());
      groups.push_back(
          image.group.empty() ? own : group_numbers.try_emplace(image.group, own).first->second);
      labels.push_back(std::ranges::lower_bound(classes, image.label) - classes.begin());
      (IsHeldOut(image) ? held_out : trainable).push_back(own);
      trainer->Add(pixels, labels.back(), groups.back());
    });
    grouped = !group_numbers.empty();
    if (TrainedLabels().size() < 2) Fail(kBadInput, "training needs images of two labels or more");
  }

  std::vector<std::string> TrainedLabels() const {
    std::set<std::string> names;
    for (const size_t image : trainable) names.insert(classes[labels[image]]);
    return {names.begin(), names.end()};
  }

  void Score(std::span<const size_t> train, std::span<const size_t> test,
             SignScorer& scorer) const {
    trainer->Fit(train);
    for (const size_t image : test) scorer.Add(classes[labels[image]], trainer->Classify(image));
  }

  std::vector<std::string> classes;
  std::unique_ptr<signs::Trainer> trainer;
  std::vector<uint32_t> labels;
  std::vector<uint32_t> groups;
  std::vector<size_t> trainable;
  std::vector<size_t> held_out;
  bool grouped = false;
};

class Rate {
 public:
  void Count(bool hit) {
    hits_ += hit ? 1 : 0;
    ++total_;
  }
  std::optional<double> Get() const {
    return total_ > 0 ? std::optional(hits_ / total_) : std::nullopt;
  }

 private:
  double hits_ = 0;
  double total_ = 0;
};

}  // namespace

std::vector<std::string> SignMethods() {
  std::vector<std::string> names;
  for (const auto& method : signs::almeida::Methods()) names.push_back(method.name);
  names.emplace_back(signs::kPaperMethod);
  return names;
}

SignTraining TrainSigns(const SignData& data, std::string_view method,
                        const std::filesystem::path& model) {
  // Before the long work. `-o photos/*` would otherwise overwrite the first photograph.
  CheckOutput(model, {"a sign model", signs::kSignModelMagic});
  Images images = signs::ListLabelledImages(data.paths);
  const size_t held_out = KeepTrainable(images);
  const TrainingSet training(images, method, data);
  if (data.progress) data.progress("Training", 0, 0);
  training.trainer->Fit(training.trainable);
  WriteFile(model, signs::EncodeSignModel(method, *training.trainer));
  return {training.trainable.size(), held_out, training.TrainedLabels()};
}

SignEvaluation EvaluateSigns(const SignData& data, const SignOptions& model, bool glyphs) {
  const SignReader reader(model);
  const auto [images, protocol] = ScoredImages(data);
  SignScorer scorer(images);
  ForEachReadable(images, data, [&](const LabelledImage& image, const cv::Mat& pixels) {
    const ImageView crop = ToView(pixels);
    scorer.Add(image.label, glyphs ? reader.RankGlyph(crop) : reader.Rank(crop));
  });
  return {scorer.Result(), protocol};
}

SignEvaluation EvaluateSignMethod(const SignData& data, std::string_view method,
                                  const SignFolds& folds) {
  Images images = signs::ListLabelledImages(data.paths);
  SignScorer scorer(images);
  const DataSplit scored = ScoredSplit(images);
  if (!folds.count && !folds.random && scored != DataSplit::kUnstated) {
    std::erase_if(images,
                  [&](const auto& image) { return IsHeldOut(image) && image.split != scored; });
    if (std::ranges::all_of(images, IsHeldOut)) KeepTrainable(images);
    const TrainingSet training(images, method, data);
    if (data.progress) data.progress("Training", 0, 0);
    training.Score(training.trainable, training.held_out, scorer);
    return {scorer.Result(), SplitName(scored) + ", after training on the train split"};
  }

  const int count = folds.count.value_or(kDefaultFolds);
  CheckFoldCount(count);
  const size_t held_out = KeepTrainable(images);
  const TrainingSet training(images, method, data);
  const bool grouped = training.grouped && !folds.random;
  const std::vector<int> fold_of =
      grouped ? GroupedFolds(training.labels, training.groups, count, folds.seed)
              : StratifiedFolds(training.labels, count, folds.seed);
  for (int fold = 0; fold < count; ++fold) {
    if (data.progress) data.progress("Folds", fold, count);
    const signs::FoldSplit split(fold_of, fold);
    training.Score(split.train, split.test, scorer);
  }
  return {scorer.Result(), fmt::format("{} {} folds of {}", count, grouped ? "grouped" : "random",
                                       held_out > 0 ? "the train split" : "all images")};
}

std::vector<RecogniserRates> CompareRecognisers(const SignData& data,
                                                const std::filesystem::path& model) {
  using signs::subway::DecisionRule;
  struct Row {
    std::string name;
    DecisionRule rule;
    bool verify;
    Rate digits, arrows, true_positives, false_positives;
  };
  std::vector<Row> rows;
  for (const bool verify : {false, true}) {
    rows.insert(rows.end(), {{"svm", DecisionRule::kSvm, verify},
                             {"hmm", DecisionRule::kHmm, verify},
                             {"hybrid", DecisionRule::kHybrid, verify}});
  }
  const auto pipeline = signs::ChosenSignModel({model, Method::kPaper}).pipeline;
  const auto count = [&](const LabelledImage& image, const cv::Mat& pixels) {
    const auto scores = pipeline->Score(pixels);
    const bool digit = image.label.find_first_not_of("0123456789") == std::string::npos;
    for (Row& row : rows) {
      const std::string& predicted = pipeline->Decide(scores, row.rule, row.verify);
      const bool accepted = predicted != signs::kNone;
      (image.label == signs::kNone ? row.false_positives : row.true_positives).Count(accepted);
      if (accepted && image.label != signs::kNone) {
        (digit ? row.digits : row.arrows).Count(SameLabel(predicted, image.label));
      }
    }
  };
  ForEachReadable(ScoredImages(data).first, data, count);

  std::vector<RecogniserRates> rates;
  rates.reserve(rows.size());
  for (const Row& row : rows) {
    rates.push_back({row.name, row.verify, row.digits.Get(), row.arrows.Get(),
                     row.true_positives.Get(), row.false_positives.Get()});
  }
  return rates;
}

}  // namespace placegraph
