#pragma once

#include <map>
#include <string_view>

#include "placegraph/metrics.hpp"

namespace placegraph {

// What a classifier said of one record. Labels are compared byte for byte.
struct Prediction {
  std::string_view truth;
  std::optional<std::string_view> label;  // Empty for no answer; the rest is then ignored.
  double confidence = 0;                  // From 0 to 1.
  bool confident = false;
  bool truth_in_top3 = false;  // Implied by a right answer.
  bool was_fitted_on = false;
};

// Counts predictions. Its memory grows with the distinct pairs of labels, not with the records.
class Evaluator {
 public:
  // Throws kBadInput, and counts nothing, if the confidence is not from 0 to 1.
  void Add(const Prediction& prediction);

  // Throws kBadInput if nothing was added.
  Evaluation Result() const;

 private:
  struct Bin {
    uint64_t records = 0;
    uint64_t correct = 0;
    double confidence_sum = 0;
  };

  // Counts by true and then predicted label. A label that was only predicted has an empty row.
  std::map<std::string, std::map<std::optional<std::string>, uint64_t>> rows_;
  std::array<Bin, std::tuple_size_v<decltype(Evaluation::reliability)>> bins_;
  uint64_t fitted_on_ = 0;
  uint64_t in_top3_ = 0;
  uint64_t confident_ = 0;
  uint64_t confident_correct_ = 0;
};

}  // namespace placegraph
