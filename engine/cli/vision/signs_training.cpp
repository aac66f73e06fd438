// `signs train` and `signs evaluate`.
#include <fmt/format.h>

#include <algorithm>

#include "engine/cli/common/evaluation_output.hpp"
#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/vision/commands.hpp"
#include "engine/cli/vision/images.hpp"
#include "graph/base/fail.hpp"
#include "placegraph/sign_training.hpp"

namespace placegraph::cli {
namespace {

// The labelled images that both commands take.
class DataArguments {
 public:
  Options Declare() {
    return {
        Required({"DATA", &paths_, "A folder with a folder for each class, or a labels.jsonl"})};
  }

  SignData Get() {
    const auto unreadable = [this](const Error& error) {
      PrintError(error.what());
      status_ = 1;
    };
    return {{paths_.begin(), paths_.end()}, unreadable, TerminalProgress()};
  }

  int status() const { return status_; }

 private:
  std::vector<std::string> paths_;
  int status_ = 0;
};

class SignsTrainCommand : public Command {
 public:
  Options Declare() override {
    return data_.Declare() +
           Options{Required({"-o,--output", &output_, "The model to write", "FILE"}),
                   {"--method", &method_, "What to train (default: hog-svm)", "", SignMethods()},
                   JsonOption(&json_)};
  }

  int Run() override {
    const SignTraining trained = TrainSigns(data_.Get(), method_, output_);
    if (std::ranges::count(trained.labels, "none") == 0) {
      PrintNote(
          "No image is labelled none, so this model will take any image for one of its signs");
    }
    if (json_) {
      PrintJson({{"model", output_},
                 {"method", method_},
                 {"images", trained.images},
                 {"held_out", trained.held_out},
                 {"labels", trained.labels}});
      return data_.status();
    }
    PrintLine(fmt::format("Trained {} on {} of {}", method_, Plural(trained.images, "image"),
                          fmt::join(trained.labels, ", ")));
    if (trained.held_out > 0) {
      Print(fmt::format("Left out {} of the val and test splits\n",
                        Plural(trained.held_out, "image")));
    }
    PrintLine(fmt::format("Use it with --sign-model {}", output_));
    return data_.status();
  }

 private:
  DataArguments data_;
  std::string output_;
  std::string method_ = "hog-svm";
  bool json_ = false;
};

void PrintComparison(const std::vector<RecogniserRates>& rows, bool json) {
  const auto text = [](std::optional<double> rate) {
    return rate ? fmt::format("{:.3f}", *rate) : "-";
  };
  std::vector<std::vector<std::string>> table = {{"recogniser", "verified", "digits right",
                                                  "arrows right", "true positives",
                                                  "false positives"}};
  for (const RecogniserRates& row : rows) {
    if (json) {
      PrintJson({{"recogniser", row.recogniser},
                 {"verified", row.verified},
                 {"digit_recognition", RoundedOrNull(row.digit_recognition)},
                 {"arrow_recognition", RoundedOrNull(row.arrow_recognition)},
                 {"true_positives", RoundedOrNull(row.true_positives)},
                 {"false_positives", RoundedOrNull(row.false_positives)}});
    }
    table.push_back({row.recogniser, row.verified ? "yes" : "no", text(row.digit_recognition),
                     text(row.arrow_recognition), text(row.true_positives),
                     text(row.false_positives)});
  }
  if (!json) Print(Table("llrrrr", table));
}

class SignsEvaluateCommand : public Command {
 public:
  Options Declare() override {
    return data_.Declare() +
           Options{
               {"--method", &method_,
                "Train and score this; paper without --folds scores its built-in model", "",
                SignMethods()},
               SignModelOption(&sign_model_),
               {"--glyphs", &glyphs_, "Score the built-in model of digits and arrows"},
               {"--folds", &folds_.count, "Cross-validate, keeping each group in one fold", "K"},
               {"--random-folds", &folds_.random, "Let a group's images fall into several folds"},
               {"--seed", &seed_, "Choose another split into folds (default: 0)", "N"},
               {"--compare", &compare_,
                "Score the paper method's SVM, HMM and hybrid, with and without verification"}} +
           runtime_.Declare() + output_.Declare();
  }

  int Run() override {
    output_.Check();
    folds_.seed = static_cast<uint64_t>(seed_);
    const bool paper = method_ == "paper";
    const bool folded = folds_.count || folds_.random || seed_ != 0;
    const bool trains = folded || !(method_.empty() || paper);
    if (folded && method_.empty()) Fail(kBadOption, "folds need a --method to train");
    if (trains && !sign_model_.empty()) {
      Fail(kBadOption, "--sign-model is already trained: leave out --method and --folds");
    }
    if (compare_) {
      if (trains || output_.has_report()) {
        Fail(kBadOption, "--compare scores a trained model of the paper method, with no report");
      }
      PrintComparison(CompareRecognisers(data_.Get(), sign_model_), output_.json());
      return data_.status();
    }
    const SignOptions model = {sign_model_, paper ? Method::kPaper : Method::kLearned,
                               runtime_.Apply()};
    const auto [evaluation, protocol] = trains
                                            ? EvaluateSignMethod(data_.Get(), method_, folds_)
                                            : EvaluateSigns(data_.Get(), model, glyphs_ || paper);
    const std::string title = fmt::format("{} on {}", Subject(), protocol);
    PrintNote(fmt::format("Scored {}", title));
    output_.Write(evaluation, {"Evaluation of " + title, "sign", "signs"});
    return data_.status();
  }

 private:
  // Reports are passed on, so this names no folder.
  std::string Subject() const {
    if (!sign_model_.empty()) return std::filesystem::path(sign_model_).filename().string();
    if (!method_.empty()) return fmt::format("the {} method", method_);
    return glyphs_ ? "the built-in glyph model" : "the built-in pictogram model";
  }

  DataArguments data_;
  std::string method_;
  std::string sign_model_;
  SignFolds folds_;
  int seed_ = 0;
  bool glyphs_ = false;
  bool compare_ = false;
  RuntimeArguments runtime_;
  EvaluationOutput output_;
};

}  // namespace

std::unique_ptr<Command> MakeSignsTrain() { return std::make_unique<SignsTrainCommand>(); }
std::unique_ptr<Command> MakeSignsEvaluate() { return std::make_unique<SignsEvaluateCommand>(); }

}  // namespace placegraph::cli
