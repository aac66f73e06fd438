#include "engine/perception/signs/entries.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "engine/image/boxes.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph::signs {
namespace {

using Kind = Mark::Kind;

// A sign's chance, below which it is left out.
constexpr double kLeastPictogram = 0.8, kLeastText = 0.5;
constexpr double kLeastForPrint = 0.55;
// Words beside a pictogram overrule it unless it is this sure.
constexpr double kSurePictogram = 0.97;
// The widest gaps within an entry, in heights: along a row, and down to a caption or the next line.
constexpr double kRowGap = 1.5, kLineGap = 1;

// In heights of the higher, if `next` follows in the same row.
std::optional<double> GapInRow(const Patch& first, const Patch& next) {
  const cv::Point2d offset = first.Offset(next.middle);
  const double height = std::max(first.height, next.height);
  if (offset.x <= 0 || std::abs(offset.y) > 0.6 * height) return std::nullopt;
  return (offset.x - (first.width + next.width) / 2) / height;
}

// In heights of the lower, if `next` is underneath.
std::optional<double> GapInColumn(const Patch& first, const Patch& next) {
  const cv::Point2d offset = first.Offset(next.middle);
  if (offset.y <= first.height / 2 || std::abs(offset.x) > std::max(first.width, next.width) / 2)
    return std::nullopt;
  return (offset.y - (first.height + next.height) / 2) / std::min(first.height, next.height);
}

bool Follows(const Patch& first, const Patch& next) {
  return GapInRow(first, next).value_or(INFINITY) < kRowGap ||
         GapInColumn(first, next).value_or(INFINITY) < 1.5 * kLineGap;
}

Patch Around(const Patch& first, const Patch& next) {
  std::vector<cv::Point2d> offsets;
  for (const Patch* patch : {&first, &next}) {
    for (const cv::Point2f corner : patch->Corners()) offsets.push_back(first.Offset(corner));
  }
  const auto [left, right] = std::ranges::minmax(offsets, {}, &cv::Point2d::x);
  const auto [top, bottom] = std::ranges::minmax(offsets, {}, &cv::Point2d::y);
  return {first.At((left.x + right.x) / 2 / first.width, (top.y + bottom.y) / 2 / first.height),
          right.x - left.x, bottom.y - top.y, first.angle};
}

void Append(Item& first, Item& next) {
  first.SetText(first.says + ' ' + next.says);
  next.SetText("");
  first.patch = Around(first.patch, next.patch);
  first.confidence = std::min(first.confidence, next.confidence);
  if (first.ways.empty()) first.ways = next.ways;
}

// "NO" over "EXIT" is one phrase, and no exit. So are three such lines.
void JoinBrokenPhrases(std::vector<Item>& items) {
  const auto follows = [](const Item& first, const Item& next) {
    const auto is_text = [](const Item& item) {
      return item.kind == Kind::kText && !item.says.empty();
    };
    return is_text(first) && is_text(next) && Follows(first.patch, next.patch);
  };
  for (Item& first : items) {
    for (Item& second : items) {
      if (!follows(first, second)) continue;
      const auto third = std::ranges::find_if(items, [&](const Item& item) {
        return follows(second, item) && PhraseRunsOn(first.says, second.says + ' ' + item.says) &&
               PhraseRunsOn(first.says + ' ' + second.says, item.says);
      });
      if (third != items.end() || PhraseRunsOn(first.says, second.says)) Append(first, second);
      if (third != items.end()) Append(first, *third);
    }
  }
}

// "Out of order" over or under a lift's name becomes one line with it, and beside a symbol takes
// its place. Neither is then a way to go.
void ApplyDenials(std::vector<Item>& items) {
  for (Item& denial : items) {
    if (denial.kind != Kind::kText || !denial.writing.is_denial) continue;
    for (Item& other : items) {
      const bool is_before = Follows(other.patch, denial.patch);
      if (&other == &denial || other.says.empty() || denial.says.empty() ||
          !(is_before || Follows(denial.patch, other.patch))) {
        continue;
      }
      const bool is_symbol = other.kind == Kind::kSymbol;
      const std::string label = is_symbol ? other.says : other.writing.label;
      const std::vector<std::string_view>& named = denial.writing.mentions;
      const bool is_of_another = !named.empty() && std::ranges::none_of(named, [&](auto each) {
        return JointLabel(label, std::string(each)).has_value();
      });
      if (label.empty() || !CanPoint(label) || is_of_another) continue;
      if (is_symbol) {
        other.says.clear();
        denial.on_sign = 1;
      } else {
        Append(is_before ? other : denial, is_before ? denial : other);
      }
    }
  }
}

struct Entry {
  Sign sign;
  std::vector<Item::Way> ways;
  std::vector<Patch> parts;
  bool has_pictogram = false;

  bool IsTooWeak() const {
    const bool is_bare_pictogram = has_pictogram && parts.size() == 1;
    return sign.confidence < (is_bare_pictogram ? kLeastPictogram : kLeastText);
  }
};

Entry ToEntry(const Item& item) {
  Entry entry = {{.label = item.says, .confidence = item.confidence, .may_point = item.may_point},
                 item.ways,
                 {item.patch},
                 item.kind == Kind::kSymbol};
  if (entry.has_pictogram) return entry;
  const Writing& writing = item.writing;
  entry.sign.label = writing.label;
  entry.sign.text = writing.identifier;
  entry.sign.words = writing.words;
  // A warning matters wherever it is printed.
  if (!writing.CanPoint()) {
    entry.ways.clear();
    return entry;
  }
  // An arrow shows that it is a sign. Plain words claim nothing, so they stay listed, though not
  // spoken. So does a bare identifier, which the parser has told from a price or a time.
  const bool is_plain =
      writing.label.empty() && (writing.identifier.empty() || writing.words.empty());
  if (item.ways.empty())
    entry.sign.confidence *= is_plain ? std::max(item.on_sign, kLeastForPrint) : item.on_sign;
  return entry;
}

bool PointAlike(const Entry& a, const Entry& b) {
  return std::ranges::is_permutation(a.ways, b.ways, {}, &Item::Way::direction,
                                     &Item::Way::direction);
}

std::optional<double> Gap(const Entry& first, const Entry& next) {
  const bool is_captioned = first.has_pictogram != next.has_pictogram;
  const bool is_plate = first.ways.empty() && !first.sign.text.empty() && next.sign.text.empty();
  const bool is_translated = !first.sign.label.empty() && first.sign.label == next.sign.label;
  std::optional<double> least;
  for (const Patch& a : first.parts) {
    for (const Patch& b : next.parts) {
      std::optional<double> gap = GapInRow(a, b);
      if (gap && *gap < kRowGap) least = std::min(least.value_or(INFINITY), *gap);
      gap = is_captioned || is_plate || is_translated ? GapInColumn(a, b) : std::nullopt;
      // A row goes before a column.
      if (gap && *gap < kLineGap * (is_captioned || is_plate ? 2 : 1))
        least = std::min(least.value_or(INFINITY), *gap + kRowGap);
    }
  }
  return least;
}

// Words settle what a doubtful pictogram beside them means.
void Overrule(Entry& pictogram, const Entry& words) {
  if (!pictogram.has_pictogram || words.has_pictogram || !pictogram.sign.words.empty()) return;
  const bool disagree =
      !words.sign.label.empty() && !JointLabel(pictogram.sign.label, words.sign.label);
  if (disagree && pictogram.sign.confidence < kSurePictogram) pictogram.sign.confidence = 0;
}

// Exits go by number. Beside any other symbol, a number is as likely a platform's or a floor's.
bool WouldMisnumber(const Entry& symbol, const Entry& number) {
  return symbol.has_pictogram && symbol.sign.label != "exit" && number.sign.label.empty() &&
         !number.sign.text.empty();
}

bool Absorb(Entry& first, Entry& next) {
  Overrule(first, next);
  Overrule(next, first);
  const std::optional<std::string> label = JointLabel(first.sign.label, next.sign.label);
  const bool agree = !first.sign.label.empty() && !next.sign.label.empty();
  if (!label || (first.has_pictogram && next.has_pictogram) ||
      (!first.sign.text.empty() && !next.sign.text.empty()) || WouldMisnumber(first, next) ||
      WouldMisnumber(next, first) || (!agree && (first.IsTooWeak() || next.IsTooWeak()))) {
    return false;
  }
  Sign& sign = first.sign;
  sign.confidence = agree ? 1 - (1 - sign.confidence) * (1 - next.sign.confidence)
                          : std::min(sign.confidence, next.sign.confidence);
  sign.label = *label;
  sign.text += next.sign.text;
  sign.words += (sign.words.empty() || next.sign.words.empty() ? "" : " ") + next.sign.words;
  sign.may_point = sign.may_point || next.sign.may_point;
  first.has_pictogram = first.has_pictogram || next.has_pictogram;
  first.parts.insert(first.parts.end(), next.parts.begin(), next.parts.end());
  next.parts.clear();
  return true;
}

void JoinNeighbours(std::vector<Entry>& entries) {
  std::vector<std::tuple<double, size_t, size_t>> pairs;
  for (size_t i = 0; i < entries.size(); ++i) {
    for (size_t j = 0; j < entries.size(); ++j) {
      if (i == j || !PointAlike(entries[i], entries[j])) continue;
      if (const std::optional<double> gap = Gap(entries[i], entries[j]))
        pairs.emplace_back(*gap, i, j);
    }
  }
  std::ranges::sort(pairs);
  std::vector<size_t> owners(entries.size());
  std::iota(owners.begin(), owners.end(), 0);
  for (const auto& [gap, i, j] : pairs) {
    const size_t first = owners[i], next = owners[j];
    if (first != next && Absorb(entries[first], entries[next]))
      std::ranges::replace(owners, next, first);
  }
}

void Report(const Entry& entry, std::vector<Sign>& signs) {
  if (entry.parts.empty() || entry.IsTooWeak()) return;
  Sign sign = entry.sign;
  if (sign.label.empty()) sign.label = sign.text.empty() ? "words" : "number";
  cv::Rect box;
  for (const Patch& part : entry.parts) box |= part.Bounds();
  sign.box = ToBox(box);
  if (entry.ways.empty() || !CanPoint(sign.label)) return signs.push_back(sign);
  for (const Item::Way& way : entry.ways) {
    signs.push_back({sign.label, sign.confidence * way.chance, sign.box, sign.text, way.direction,
                     "", sign.words});
  }
}

}  // namespace

std::vector<Sign> JoinEntries(std::vector<Item> items) {
  JoinBrokenPhrases(items);
  ApplyDenials(items);
  std::vector<Entry> entries;
  for (const Item& item : items) {
    if (item.says.empty()) continue;
    const Entry entry = ToEntry(item);
    if (entry.has_pictogram || !entry.sign.text.empty() || !entry.sign.words.empty())
      entries.push_back(entry);
  }
  JoinNeighbours(entries);
  std::vector<Sign> signs;
  for (const Entry& entry : entries) Report(entry, signs);
  std::ranges::stable_sort(signs, {},
                           [](const Sign& sign) { return std::pair(sign.box.y, sign.box.x); });
  return signs;
}

void SetBearings(std::span<Sign> signs, int frame_width) {
  for (Sign& sign : signs) {
    const double third = 3 * Middle(ToRect(sign.box)).x / frame_width;
    sign.bearing = third < 1 ? "left" : third > 2 ? "right" : "ahead";
  }
}

}  // namespace placegraph::signs
