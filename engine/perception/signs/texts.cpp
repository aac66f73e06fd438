#include "engine/perception/signs/texts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "graph/base/text.hpp"
#include "graph/names/sign_name.hpp"
#include "graph/names/sign_words.hpp"

namespace placegraph::signs {
namespace {

// These bound the time, however full the frame.
constexpr size_t kMostLines = 64, kMostHurriedLargeLines = 3;
constexpr double kLeastReading = 0.8, kSureSmallReading = 0.97;
constexpr double kRoomForADigit = 1.2;       // In heights.
constexpr double kLeastLoneCharacter = 9.5;  // In pixels. A lower one cannot be told from a speck.

// The finder may break a line between two characters. The whole is then read as well.
std::vector<Mark> WithWholes(std::vector<Mark> lines) {
  constexpr double kWidestBreak = 0.4;  // In heights.
  const size_t found = lines.size();
  for (size_t i = 0; i < found; ++i) {
    for (size_t j = 0; j < found && lines.size() < 2 * found; ++j) {
      const Patch a = lines[i].patch, b = lines[j].patch;
      const cv::Point2d offset = a.Offset(b.middle);
      const double gap = offset.x - (a.width + b.width) / 2, width = a.width + gap + b.width;
      if (offset.x <= 0 || std::abs(gap) > kWidestBreak * a.height ||
          std::abs(offset.y) > 0.3 * a.height ||
          std::max(a.height, b.height) > 1.3 * std::min(a.height, b.height)) {
        continue;
      }
      Mark whole = lines[i];
      whole.patch = {a.At((width - a.width) / 2 / a.width, 0), width, (a.height + b.height) / 2,
                     a.angle};
      lines.push_back(whole);
    }
  }
  return lines;
}

// An arrow that is set like a letter is read like one.
void TakeArrowFromText(Item& line) {
  static constexpr std::array<std::string_view, 8> kArrows = {"↑", "↗", "→", "↘",
                                                              "↓", "↙", "←", "↖"};
  for (size_t i = 0; i < kArrows.size(); ++i) {
    const size_t at = line.says.find(kArrows[i]);
    if (at != 0 && (at == std::string::npos || at + kArrows[i].size() != line.says.size()))
      continue;
    line.says = std::string(Trim(line.says.erase(at, kArrows[i].size())));
    line.ways.push_back({std::string(kDirections[i]), line.confidence});
  }
}

}  // namespace

std::vector<Item> ReadLines(const cv::Mat& frame, std::span<const Mark> marks,
                            const LineReaders& readers) {
  std::vector<Item> lines;
  size_t large_lines = readers.large == nullptr ? 0
                       : readers.is_hurried     ? kMostHurriedLargeLines
                                                : kMostLines;
  for (const Mark& mark : WithWholes(Best(marks, /*texts=*/true, kMostLines))) {
    Reading reading = readers.small->Read(frame, mark.patch);
    if (large_lines > 0 && (!readers.is_hurried || reading.confidence < kSureSmallReading)) {
      --large_lines;
      const Reading large = readers.large->Read(frame, mark.patch);
      // The large one was never shown clutter, and finds a letter or two in anything.
      const bool is_clutter = reading.text.empty() && mark.patch.width < 2 * mark.patch.height &&
                              large.text.size() <= 2;
      if (!is_clutter &&
          (large.confidence >= kLeastReading || reading.confidence < kSureSmallReading))
        reading = large;
    }
    // What the frame's edge has cut from "14306" or "No exit" cannot be known.
    const bool is_cut =
        IsNearSide(mark.patch, 0.15, frame.cols) && mark.patch.width < frame.cols / 2.0;
    const bool is_speck = reading.text.size() == 1 && mark.patch.height < kLeastLoneCharacter;
    const bool is_read = reading.confidence >= kLeastReading && !is_cut && !is_speck;
    lines.push_back({mark, is_read ? reading.text : "",
                     is_read ? reading.confidence * std::min(1.0, mark.score / 0.8) : 0});
    TakeArrowFromText(lines.back());
  }
  // The whole goes before a piece of it, if the whole could be read.
  KeepBestOfEachPlace(lines, [](const Item& line) { return line.confidence * line.patch.Area(); });
  return lines;
}

void CompleteNumbers(const cv::Mat& frame, std::span<const Item> shapes, const LineReaders& readers,
                     std::vector<Item>& lines) {
  for (Item& line : lines) {
    if (line.says.empty() || Understand(line.says).identifier != line.says) continue;
    for (const double side : {-1, 1}) {
      const Patch own = line.patch;
      const double more = kRoomForADigit * own.height;
      const Patch beside = {own.At(side * (own.width + more) / 2 / own.width, 0), more, own.height,
                            own.angle};
      const auto is_there = [&](const Item& other) {
        return &other != &line && other.confidence > kLikely &&
               std::max(ShareInside(beside, other.patch), ShareInside(other.patch, beside)) > 0.1;
      };
      if (std::ranges::any_of(shapes, is_there) || std::ranges::any_of(lines, is_there)) continue;
      const Patch wider = {own.At(side * more / 2 / own.width, 0), own.width + more, own.height,
                           own.angle};
      const Reading small = readers.small->Read(frame, wider);
      const bool may_lack_minus = side < 0 && line.says.size() <= 2;
      if (!may_lack_minus && small.text == line.says) continue;
      const Reading whole = readers.large ? readers.large->Read(frame, wider) : small;
      const bool goes_on =
          side < 0 ? whole.text.ends_with(line.says) : whole.text.starts_with(line.says);
      // A brick or the plate's edge may pass for a digit, so more than a minus needs both readers.
      const bool is_proved =
          may_lack_minus && whole.text == '-' + line.says
              ? whole.confidence >= kLeastReading
              : small.text == whole.text && small.confidence >= kSureSmallReading;
      if (!goes_on || !is_proved || whole.text == line.says ||
          Understand(whole.text).identifier != whole.text)
        continue;
      line.patch = wider;
      line.says = whole.text;
      line.confidence *= whole.confidence;
    }
  }
}

}  // namespace placegraph::signs
