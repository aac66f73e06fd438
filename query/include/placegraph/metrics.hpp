#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace placegraph {

// Each is from 0 to 1, and 0 where it would divide by zero.
struct Scores {
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  double accuracy = 0;  // One-vs-rest: the share of true positives and true negatives.
};

struct LabelScores {
  std::string label;
  uint64_t support = 0;    // Records that have this label.
  uint64_t predicted = 0;  // Records that were given it.
  uint64_t correct = 0;
  Scores scores;
};

// One cell of the confusion matrix. Both labels are indices into Evaluation::labels.
struct Confusion {
  size_t truth = 0;
  std::optional<size_t> predicted;  // Empty for no answer.
  uint64_t count = 0;

  bool operator==(const Confusion&) const = default;
};

struct ReliabilityBin {
  uint64_t records = 0;
  double confidence = 0;  // The mean.
  double accuracy = 0;
};

// A 95% confidence interval, if the records are independent.
struct Interval {
  double low = 0;
  double high = 0;
};

// How well a classifier did on labelled records. No answer counts as wrong, with confidence 0.
struct Evaluation {
  uint64_t records = 0;
  uint64_t correct = 0;
  uint64_t unanswered = 0;
  double accuracy = 0;
  double top3_accuracy = 0;

  std::vector<LabelScores> labels;  // Every true or predicted label, in order of name.
  Scores macro;                     // The mean over the labels that have support.
  Scores weighted;                  // The same, weighted by support.

  std::vector<Confusion> matrix;      // The cells that are not zero, row by row.
  std::vector<Confusion> confusions;  // The ten commonest wrong answers, commonest first.

  // Bin i holds the confidences from i/10 up to (i+1)/10; the last holds 1 too.
  std::array<ReliabilityBin, 10> reliability;
  double calibration_error = 0;  // The expected calibration error over those bins.
  double confident_share = 0;
  std::optional<double> confident_accuracy;  // Empty if no answer was confident.

  Interval accuracy_interval;  // Wilson's.
  uint64_t fitted_on = 0;      // Records with the id and scene of one that the graph was fitted on.
};

// Two classifiers on the same records.
struct Comparison {
  Evaluation first;
  Evaluation second;
  uint64_t only_first = 0;  // The records that it alone got right.
  uint64_t only_second = 0;
  double difference = 0;         // The first's accuracy less the second's.
  Interval difference_interval;  // Agresti and Min's, for pairs.
  double p_value = 1;            // McNemar's exact test, two-sided.
};

// One JSON object on one line, with the members' names as keys and labels in place of indices.
std::string ToJson(const Evaluation& evaluation);
std::string ToJson(const Comparison& comparison);

}  // namespace placegraph
