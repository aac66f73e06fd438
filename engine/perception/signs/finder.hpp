#pragma once

#include <span>
#include <vector>

#include "engine/perception/signs/patch.hpp"
#include "engine/runtime/session.hpp"

namespace placegraph::signs {

// Something on a sign, found but not yet read.
struct Mark {
  enum class Kind { kText, kSymbol, kArrow };

  Kind kind = Kind::kText;
  Patch patch;  // For text, from the baseline to the top of the capitals.
  double score = 0;
  double on_sign = 1;  // The chance that a text is a sign's, and not an advert's or a notice's.
};

// The best `most` of the marks that are, or are not, text. False ones are mostly specks.
std::vector<Mark> Best(std::span<const Mark> marks, bool texts, size_t most);

// Finds lines of text, symbols and arrows. Threads may share one.
class Finder {
 public:
  explicit Finder(const Runtime& runtime);

  // It also holds the calibration of the whole reader.
  const Session& session() const { return session_; }

  // Looks at a copy whose longer side is at most `side`, and for large marks at smaller ones. So
  // one mark may be given twice.
  std::vector<Mark> Find(const cv::Mat& frame, int side) const;

 private:
  std::vector<Mark> FindAt(const cv::Mat& frame, double scale) const;

  Session session_;
};

}  // namespace placegraph::signs
