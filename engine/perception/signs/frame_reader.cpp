#include "engine/perception/signs/frame_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "engine/image/boxes.hpp"
#include "engine/image/image.hpp"
#include "engine/perception/signs/entries.hpp"
#include "graph/base/text.hpp"
#include "graph/names/sign_name.hpp"
#include "graph/names/sign_words.hpp"

namespace placegraph::signs {
namespace {

using Kind = Mark::Kind;

// What bounds the time, however full the frame.
constexpr int kLongestSide = 2048, kFinderSide = 1024, kHurriedFinderSide = 640;
constexpr size_t kMostShapes = 48, kMostLines = 64, kMostHurriedLargeLines = 3;

// The finder's peaks are seldom higher than this, even for a plain mark.
constexpr double kSurePeak = 0.45;
constexpr double kLeastReading = 0.8, kSureSmallReading = 0.97;
// The chance that an arrow governs an item: from which that is said, and from which it may be so.
constexpr double kLeastDirection = 0.8, kLeastDoubt = 0.1;
constexpr double kLeastCloseUp = 0.8, kLeastWhole = 0.6;
constexpr double kRoomForADigit = 1.2;  // In heights.
// In pixels. With nothing beside them, smaller things cannot be told from specks.
constexpr double kLeastLoneCharacter = 9.5, kLeastPictogramSide = 15, kLeastLoneArrow = 24;

bool Overlap(const Patch& a, const Patch& b) {
  return std::max(ShareInside(a, b), ShareInside(b, a)) > 0.5;
}

bool IsSamePlace(const Patch& a, const Patch& b) {
  return std::min(ShareInside(a, b), ShareInside(b, a)) > 0.6;
}

// The people and arrows in a lift's symbol are no toilet and no direction.
void DropParts(std::vector<Item>& shapes) {
  const auto rank = [](const Item& shape) {
    // A shape with no name may be a whole panel, whose parts are what matters.
    const bool is_whole = !shape.says.empty() && shape.confidence > kLeastWhole;
    return std::pair(is_whole, is_whole ? shape.confidence * shape.patch.Area() : shape.confidence);
  };
  std::ranges::stable_sort(shapes, std::greater(), rank);
  std::vector<Item> kept;
  for (const Item& shape : shapes) {
    if (std::ranges::none_of(kept,
                             [&](const Item& other) { return Overlap(shape.patch, other.patch); }))
      kept.push_back(shape);
  }
  // An arrow in a symbol of no name, such as "no right turn", may be a part of it.
  for (Item& arrow : kept) {
    const auto holds_it = [&](const Item& shape) {
      return shape.kind == Kind::kSymbol && shape.confidence > kLeastWhole &&
             ShareInside(arrow.patch, shape.patch) > 0.5;
    };
    if (arrow.kind == Kind::kArrow && std::ranges::any_of(shapes, holds_it))
      arrow.confidence = std::min(arrow.confidence, 0.5);
  }
  shapes = std::move(kept);
}

// The surer the finder is of an arrow, the less it counts that the crop may be something else.
double ChanceOfArrow(const Ranking& ranking, const Classification& best, const Mark& mark) {
  const double weight_of_others = std::clamp((1 - mark.score) / mark.score, 0.15, 1.0);
  double total = 0;
  for (const Classification& each : ranking)
    total += each.confidence * (IsDirection(each.label) ? 1 : weight_of_others);
  return best.confidence / total;
}

// The best `most` of the marks that are, or are not, text. False ones are mostly specks.
std::vector<Mark> Best(std::span<const Mark> marks, bool texts, size_t most) {
  std::vector<Mark> best;
  std::ranges::copy_if(marks, std::back_inserter(best),
                       [&](const Mark& mark) { return (mark.kind == Kind::kText) == texts; });
  std::ranges::stable_sort(best, std::greater(), [&](const Mark& mark) {
    return mark.score * std::sqrt(mark.patch.height);
  });
  best.resize(std::min(best.size(), most));
  return best;
}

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

// Keeps the whole rather than a piece of it, if the whole could be read.
void DropPieces(std::vector<Item>& lines) {
  std::ranges::stable_sort(lines, std::greater(),
                           [](const Item& line) { return line.confidence * line.patch.Area(); });
  std::vector<Item> kept;
  for (Item& line : lines) {
    if (std::ranges::none_of(kept,
                             [&](const Item& other) { return Overlap(line.patch, other.patch); }))
      kept.push_back(std::move(line));
  }
  lines = std::move(kept);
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

bool IsNearSide(const Patch& patch, double heights, int frame_width) {
  return patch.At(-0.5, 0).x < heights * patch.height ||
         patch.At(0.5, 0).x > frame_width - heights * patch.height;
}

// The finder may take one thing for a letter and for a shape. The surer view stays.
void SettleRivals(std::vector<Item>& shapes, std::vector<Item>& lines) {
  std::erase_if(lines, [&](const Item& line) {
    return line.patch.width < 2 * line.patch.height &&
           std::ranges::any_of(shapes, [&](const Item& shape) {
             return !shape.says.empty() && shape.confidence > line.confidence &&
                    ShareInside(line.patch, shape.patch) > 0.5;
           });
  });
  std::erase_if(shapes, [&](const Item& shape) {
    return std::ranges::any_of(lines, [&](const Item& line) {
      return line.confidence > shape.confidence && ShareInside(shape.patch, line.patch) > 0.5;
    });
  });
}

// A photograph of nothing but one sign, which may be too unusual or too large for the finder.
void ReadCloseUp(const cv::Mat& frame, const CropClassifier& classifier, std::vector<Sign>& signs) {
  if (std::ranges::any_of(signs, [](const Sign& sign) {
        return IsPictogram(sign.label) || !sign.text.empty() || Understand(sign.words).is_denial;
      })) {
    return;
  }
  const Ranking ranking = classifier.Classify(frame);
  // A user's model that cannot say `none` would see a sign in every frame.
  const auto none = std::ranges::find(ranking, kNone, &Classification::label);
  if (none == ranking.begin() || none == ranking.end() || ranking[0].confidence < kLeastCloseUp)
    return;
  const bool may_point =
      std::ranges::any_of(signs, [](const Sign& sign) { return !sign.direction.empty(); });
  signs.insert(signs.begin(), {.label = ranking[0].label,
                               .confidence = ranking[0].confidence,
                               .box = {0, 0, frame.cols, frame.rows},
                               .may_point = may_point});
}

}  // namespace

// Figures mean a toilet only if there is no cabin round them.
void FrameReader::WidenToLift(const cv::Mat& frame, Item& figures) const {
  const Patch own = figures.patch;
  double surest = kLeastWhole;
  for (const double zoom : {1.4, 1.9, 2.5}) {
    const Patch whole = {own.middle, zoom * own.height, zoom * own.height, own.angle};
    const Classification best =
        pictograms_.Classify(whole.AroundSymbol().Cut(frame, PictogramNetwork::kSize))[0];
    if (best.label != "lift" || best.confidence <= surest) continue;
    figures.patch = whole;
    figures.says = best.label;
    figures.confidence = surest = best.confidence;
  }
}

std::vector<Item> FrameReader::ReadShapes(const cv::Mat& frame, std::span<const Mark> marks,
                                          const CropClassifier* own) const {
  std::vector<Item> shapes;
  for (const Mark& mark : Best(marks, /*texts=*/false, kMostShapes)) {
    const auto is_same = [&](const Item& shape) {
      return shape.kind == mark.kind && IsSamePlace(shape.patch, mark.patch);
    };
    if (std::ranges::any_of(shapes, is_same)) continue;
    const bool is_arrow = mark.kind == Kind::kArrow;
    const cv::Mat crop = mark.patch.AroundSymbol().Cut(frame, PictogramNetwork::kSize);
    const Ranking ranking =
        own && !is_arrow ? own->Classify(crop) : pictograms_.ClassifyWithArrows(crop);
    const auto best = std::ranges::find_if(
        ranking, [&](const Classification& each) { return IsDirection(each.label) == is_arrow; });
    if (best == ranking.end()) continue;
    Item item = {mark, best->label == kNone ? "" : best->label,
                 (is_arrow ? ChanceOfArrow(ranking, *best, mark) : best->confidence) *
                     std::min(1.0, mark.score / kSurePeak)};
    if (!is_arrow && std::max(mark.patch.width, mark.patch.height) < kLeastPictogramSide)
      item.confidence = std::min(item.confidence, kLeastWhole);
    if (!own && item.says.ends_with("toilet")) WidenToLift(frame, item);
    if (item.confidence > (is_arrow ? kLeastDoubt : 0.3)) shapes.push_back(std::move(item));
  }
  DropParts(shapes);
  return shapes;
}

std::vector<Item> FrameReader::ReadLines(const cv::Mat& frame, std::span<const Mark> marks,
                                         const Effort& effort) const {
  std::vector<Item> lines;
  size_t large_lines = effort.large_reader == nullptr ? 0
                       : effort.is_hurried            ? kMostHurriedLargeLines
                                                      : kMostLines;
  for (const Mark& mark : WithWholes(Best(marks, /*texts=*/true, kMostLines))) {
    Reading reading = small_reader_.Read(frame, mark.patch);
    if (large_lines > 0 && (!effort.is_hurried || reading.confidence < kSureSmallReading)) {
      --large_lines;
      const Reading large = effort.large_reader->Read(frame, mark.patch);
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
  DropPieces(lines);
  return lines;
}

// The finder may miss the minus of "-1", or a faint first digit. So look on each side that is free.
void FrameReader::CompleteNumbers(const cv::Mat& frame, std::span<const Item> shapes,
                                  const Effort& effort, std::vector<Item>& lines) const {
  for (Item& line : lines) {
    if (line.says.empty() || Understand(line.says).identifier != line.says) continue;
    for (const double side : {-1, 1}) {
      const Patch own = line.patch;
      const double more = kRoomForADigit * own.height;
      const Patch beside = {own.At(side * (own.width + more) / 2 / own.width, 0), more, own.height,
                            own.angle};
      const auto is_there = [&](const Item& other) {
        return &other != &line && other.confidence > kLeastWhole &&
               std::max(ShareInside(beside, other.patch), ShareInside(other.patch, beside)) > 0.1;
      };
      if (std::ranges::any_of(shapes, is_there) || std::ranges::any_of(lines, is_there)) continue;
      const Patch wider = {own.At(side * more / 2 / own.width, 0), own.width + more, own.height,
                           own.angle};
      const Reading small = small_reader_.Read(frame, wider);
      const bool may_lack_minus = side < 0 && line.says.size() <= 2;
      if (!may_lack_minus && small.text == line.says) continue;
      const Reading whole = effort.large_reader ? effort.large_reader->Read(frame, wider) : small;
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

void FrameReader::GiveDirections(const cv::Mat& frame, std::span<const Item> arrows,
                                 std::vector<Item>& items) const {
  const std::vector<std::vector<double>> chances = reach_.Chances(frame, arrows, items);
  for (size_t i = 0; i < items.size(); ++i) {
    Item& item = items[i];
    std::map<std::string, Item::Way> ways;
    item.may_point = !item.ways.empty();
    for (const Item::Way& own : std::exchange(item.ways, {})) ways[own.direction] = own;
    for (size_t a = 0; a < arrows.size(); ++a) {
      const double chance = chances[a][i] * arrows[a].confidence;
      Item::Way& way = ways[arrows[a].says];
      if (chance > way.chance) way = {arrows[a].says, chance};
      item.may_point = item.may_point || chances[a][i] > kLeastDoubt;
    }
    // Only left and right go together. Other rivals leave the way in doubt.
    for (const auto& [direction, way] : ways) {
      const bool is_disputed = std::ranges::any_of(ways, [&, &own = way](const auto& other) {
        const std::string both = own.direction + other.first;
        const bool are_opposite = both == "leftright" || both == "rightleft";
        return other.first != own.direction && other.second.chance > 0.5 &&
               !(are_opposite && other.second.chance >= kLeastDirection);
      });
      if (way.chance >= kLeastDirection && !is_disputed) item.ways.push_back(way);
    }
    // Its arrow may be out of the picture.
    item.may_point = item.may_point ||
                     (IsNearSide(item.patch, 1.5, frame.cols) &&
                      item.patch.height < frame.rows / 8.0 && item.patch.width < frame.cols / 3.0);
  }
}

std::vector<Sign> FrameReader::Read(const cv::Mat& frame, const Effort& effort,
                                    const CropClassifier* own) const {
  const double scale = std::min(1.0, 1.0 * kLongestSide / std::max(frame.cols, frame.rows));
  const cv::Mat image =
      scale == 1 ? frame : Resize(frame, {cvCeil(frame.cols * scale), cvCeil(frame.rows * scale)});
  const std::vector<Mark> marks =
      finder_.Find(image, effort.is_hurried ? kHurriedFinderSide : kFinderSide);
  std::vector<Item> shapes = ReadShapes(image, marks, own), items = ReadLines(image, marks, effort),
                    arrows;
  SettleRivals(shapes, items);
  CompleteNumbers(image, shapes, effort, items);
  for (Item& shape : shapes)
    (shape.kind == Kind::kArrow ? arrows : items).push_back(std::move(shape));
  GiveDirections(image, arrows, items);

  std::vector<Sign> signs = JoinEntries(items);
  for (const Item& arrow : arrows) {
    const auto is_its = [&](const Sign& sign) { return sign.direction == arrow.says; };
    if (arrow.confidence >= 0.97 && std::sqrt(arrow.patch.Area()) >= kLeastLoneArrow &&
        std::ranges::none_of(signs, is_its)) {
      signs.push_back({.label = "arrow",
                       .confidence = arrow.confidence,
                       .box = ToBox(arrow.patch.Bounds()),
                       .direction = arrow.says});
    }
  }
  if (effort.may_be_close_up) ReadCloseUp(image, own ? *own : pictograms_, signs);
  for (Sign& sign : signs) {
    const cv::Rect2d box = ToRect(sign.box);
    sign.box = ToBox(cv::Rect(cv::Rect2d(box.tl() / scale, box.br() / scale)) &
                     cv::Rect({}, frame.size()));
  }
  SetBearings(signs, frame.cols);
  return signs;
}

}  // namespace placegraph::signs
