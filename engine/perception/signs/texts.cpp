#include "engine/perception/signs/texts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "graph/base/text.hpp"
#include "graph/names/languages.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph::signs {
namespace {

// These bound the time, however full the frame.
constexpr size_t kMostLines = 64, kMostFastLargeLines = 3;
constexpr double kLeastReading = 0.8, kSureSmallReading = 0.97;
constexpr double kRoomForACharacter = 1.2, kLeastMargin = 0.4;  // In heights.
constexpr double kLeastLoneCharacter = 9.5;  // In pixels. A lower one cannot be told from a speck.

// With so many pixels more on its right, or for a negative number on its left.
Patch Widened(const Patch& line, double more) {
  return {line.At(more / 2 / line.width, 0), line.width + std::abs(more), line.height, line.angle};
}

// How far `next` carries the line on to the right, if it does.
double Continuation(const Patch& line, const Patch& next) {
  constexpr double kWidestBreak = 0.4, kLevel = 0.3, kAlike = 1.3;  // In heights.
  const cv::Point2d offset = line.Offset(next.middle);
  const double more = offset.x + (next.width - line.width) / 2;
  const bool is_next =
      offset.x > std::abs(line.width - next.width) / 2 &&
      more - next.width <= kWidestBreak * line.height &&
      std::abs(offset.y) <= kLevel * line.height &&
      std::max(line.height, next.height) <= kAlike * std::min(line.height, next.height);
  return is_next ? more : 0;
}

// The finder may break a line, or see it in overlapping parts. The whole is then read as well.
std::vector<Mark> WithWholes(const std::vector<Mark>& parts) {
  std::vector<Mark> lines = parts;
  for (Mark whole : parts) {
    const double own_width = whole.patch.width;
    const auto more = [&](const Mark& next) { return Continuation(whole.patch, next.patch); };
    for (size_t joined = 0; joined < parts.size(); ++joined) {
      const Mark& next = *std::ranges::max_element(parts, {}, more);
      if (more(next) < 1) break;
      whole.patch = Widened(whole.patch, more(next));
      whole.score = std::max(whole.score, next.score);
    }
    if (whole.patch.width > own_width) lines.push_back(whole);
  }
  return lines;
}

// The finder often takes 口 or 室 for a symbol. So the line grows while more of it can be read.
void GrowEastAsian(const cv::Mat& frame, const LineReader& reader, Patch& line, Reading& reading) {
  constexpr int kMostSteps = 3;
  for (const double side : {-1, 1}) {
    for (int step = 0; step < kMostSteps; ++step) {
      const Patch wider = Widened(line, side * kRoomForACharacter * line.height);
      const Reading whole = reader.Read(frame, wider);
      const bool goes_on =
          side < 0 ? whole.text.ends_with(reading.text) : whole.text.starts_with(reading.text);
      const char added = side < 0 ? whole.text[0] : whole.text[goes_on ? reading.text.size() : 0];
      if (!goes_on || whole.text == reading.text || !IsEastAsian(added) ||
          whole.confidence < kLeastReading)
        break;
      line = wider;
      reading = whole;
    }
  }
}

// The finder takes a line such as "-1" for lower than it is. A taller crop may bear the reading
// out.
Reading ReadTwiceIfInDoubt(const cv::Mat& frame, const LineReader& reader, const Patch& line) {
  constexpr double kTaller = 1.2;
  Reading first = reader.Read(frame, line);
  if (first.text.size() < 2 || first.confidence < kLikely || first.confidence >= kLeastReading)
    return first;
  const Reading second =
      reader.Read(frame, {line.middle, line.width, kTaller * line.height, line.angle});
  if (second.text == first.text) first.confidence = std::max(first.confidence, second.confidence);
  return first;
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

// `large_lines` is how many more the large reader may be given.
void ReadLine(const cv::Mat& frame, const LineReaders& readers, size_t& large_lines, Item& line) {
  Reading reading = ReadTwiceIfInDoubt(frame, *readers.small, line.patch);
  if (large_lines > 0 && (!readers.is_fast || reading.confidence < kSureSmallReading)) {
    --large_lines;
    const Reading large = readers.large->Read(frame, line.patch);
    // The large one was never shown clutter, and finds a letter or two in anything.
    const bool is_clutter =
        reading.text.empty() && line.patch.width < 2 * line.patch.height && large.text.size() <= 2;
    if (!is_clutter &&
        (large.confidence >= kLeastReading || reading.confidence < kSureSmallReading))
      reading = large;
    if (!readers.is_fast && std::ranges::any_of(reading.text, IsEastAsian))
      GrowEastAsian(frame, *readers.large, line.patch, reading);
  }
  const bool is_speck = reading.text.size() == 1 && line.patch.height < kLeastLoneCharacter;
  if (reading.confidence < kLeastReading || IsCut(line.patch, frame.cols) || is_speck) return;
  line.says = reading.text;
  line.confidence = reading.confidence * std::min(1.0, line.score / 0.8);
  TakeArrowFromText(line);
  line.SetText(line.says);
}

// The whole goes before a piece of it, if the whole could be read.
double Priority(const Item& line) { return line.confidence * line.patch.Area(); }

// True if `line` would be dropped however well it read: it lies under a better one that stays.
bool IsHidden(const Item& line, std::span<const Item> lines) {
  const auto beats = [](const Item& other, const Patch& patch, double priority) {
    return Priority(other) > priority && MostlyOverlap(patch, other.patch);
  };
  return std::ranges::any_of(lines, [&](const Item& whole) {
    return beats(whole, line.patch, line.patch.Area()) &&
           std::ranges::none_of(lines, [&](const Item& rival) {
             return beats(rival, whole.patch, Priority(whole));
           });
  });
}

}  // namespace

bool IsCut(const Patch& line, int frame_width) {
  return IsNearSide(line, kLeastMargin, frame_width);
}

std::vector<Item> ReadLines(const cv::Mat& frame, std::span<const Mark> marks,
                            const LineReaders& readers) {
  std::vector<Item> lines;
  for (const Mark& mark : WithWholes(Best(marks, /*texts=*/true, kMostLines)))
    lines.push_back({mark, "", 0});
  std::vector<std::reference_wrapper<Item>> in_turn(lines.begin(), lines.end());
  // The largest go first, to spare their pieces a reading. In fast mode, the likeliest do.
  if (!readers.is_fast) {
    std::ranges::stable_sort(in_turn, std::greater(),
                             [](const Item& line) { return line.patch.Area(); });
  }
  size_t large_lines = readers.large == nullptr ? 0
                       : readers.is_fast        ? kMostFastLargeLines
                                                : kMostLines;
  for (Item& line : in_turn) {
    if (!IsCut(line.patch, frame.cols) && !IsHidden(line, lines))
      ReadLine(frame, readers, large_lines, line);
  }
  KeepBestOfEachPlace(lines, Priority);
  return lines;
}

void CompleteNumbers(const cv::Mat& frame, std::span<const Item> shapes, const LineReaders& readers,
                     std::vector<Item>& lines) {
  for (Item& line : lines) {
    if (line.says.empty() || line.writing.identifier != line.says) continue;
    for (const double side : {-1, 1}) {
      const Patch own = line.patch;
      const double more = kRoomForACharacter * own.height;
      const Patch beside = {own.At(side * (own.width + more) / 2 / own.width, 0), more, own.height,
                            own.angle};
      const auto is_there = [&](const Item& other) {
        return &other != &line && other.confidence > kLikely &&
               std::max(ShareInside(beside, other.patch), ShareInside(other.patch, beside)) > 0.1;
      };
      if (std::ranges::any_of(shapes, is_there) || std::ranges::any_of(lines, is_there)) continue;
      const Patch wider = Widened(own, side * more);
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
          ParseWriting(whole.text).identifier != whole.text)
        continue;
      line.patch = wider;
      line.SetText(whole.text);
      line.confidence *= whole.confidence;
    }
  }
}

}  // namespace placegraph::signs
