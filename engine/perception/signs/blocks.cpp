#include "engine/perception/signs/blocks.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <ranges>
#include <set>
#include <utility>

#include "engine/image/boxes.hpp"
#include "engine/perception/signs/entries.hpp"
#include "graph/base/text.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/sign_query.hpp"

namespace placegraph::signs {
namespace {

using Block = std::vector<int>;  // Of items.

// What is given up to chance. A listener acts on a direction, so that needs the most. A sign is
// said to be here only if an arrow is unlikely.
constexpr double kLikely = 0.5, kMinDirection = 0.7, kMinLoneArrow = 0.95, kMaxArrowForHere = 0.4;
// Clutter is more often taken for a pictogram than for a number. A hazard need only be likely.
constexpr double kMinPictogram = 0.7;
// Barred rings look alike, and to take another ban for this one is worse than to miss it.
constexpr double kMinNoSmoking = 0.85;
// A line that is parted from its way may be the one that closes it. Joining too much is only wordy.
constexpr double kMinSameBlock = 0.2;
// What the frame's edge may have cut from "14306" or "No exit" cannot be known. In heights.
constexpr double kMinMargin = 0.3;
// An exit sign has two chevrons, and the one that is not lit has this much of the words' contrast.
// Two that are both lit are much alike.
constexpr double kMaxUnlit = 0.35, kMinAlike = 0.75;
// Up is told from the writing. An arrow whose own upright is further from that points another way.
constexpr double kMaxLean = std::numbers::pi / 8;

// A character with nothing in its row, and another above or below it, may be vertical writing. The
// other need not have been read.
bool MayBeInColumn(const Item& item, const std::vector<Item>& items, const Layout& layout) {
  constexpr double kReach = 4;  // In heights.
  const auto is_narrow = [](const Item& each) { return each.patch.width < 2 * each.patch.height; };
  if (DisplayWidth(item.says) != 1) return false;
  bool has_neighbour = false;
  for (size_t i = 0; i < items.size(); ++i) {
    const Item& other = items[i];
    const cv::Point2d offset =
        item.patch.Offset(other.patch.middle) / std::max(item.patch.height, other.patch.height);
    const bool is_known = layout.scores[i].is_right > kLikely;
    if (MostlyOverlap(item.patch, other.patch)) continue;
    if (is_known && std::abs(offset.y) < 1 && std::abs(offset.x) > 1) return false;
    has_neighbour =
        has_neighbour || (other.score > kLikely && is_narrow(other) &&
                          (other.is_text() ? DisplayWidth(other.says) < 2 : !is_known) &&
                          2 * std::abs(offset.x) < 1 && std::abs(offset.y) < kReach);
  }
  return has_neighbour;
}

// The items that are there, one for each place. What they say is unread unless it is likely right.
std::vector<int> Select(std::vector<Item>& items, Layout& layout, int image_width) {
  std::vector<int> order(items.size()), kept;
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int i) {
    // A column goes before its characters, so that it is never given in pieces.
    return std::pair(items[i].is_stacked, layout.scores[i].exists + layout.scores[i].is_right);
  });
  for (const int i : order) {
    Item& item = items[i];
    Layout::Scores& scores = layout.scores[i];
    const auto hides_it = [&](int j) { return MostlyOverlap(item.patch, items[j].patch); };
    if (scores.exists < kLikely || std::ranges::any_of(kept, hides_it)) continue;
    kept.push_back(i);
    if (item.kind == Mark::Kind::kSymbol && scores.is_right < kLikely) item.says.clear();
    if (item.is_text() &&
        (scores.is_right < kLikely || item.says.empty() ||
         std::max(item.mirrored, item.upside_down) > kLikely ||
         MayBeInColumn(item, items, layout) || SideMargin(item.patch, image_width) < kMinMargin)) {
      item.writing = ParseWriting(item.says = kUnread);
      scores.is_right = scores.exists;
    }
  }
  return kept;
}

const Item& Widest(const std::vector<int>& some, const std::vector<Item>& items) {
  return items[std::ranges::max(some, {}, [&](int i) { return items[i].patch.width; })];
}

// Row by row, where a row is what lies level with its first item.
void PutInReadingOrder(Block& block, const std::vector<Item>& items) {
  const Patch& widest = Widest(block, items).patch;
  const auto at = [&](int i) { return widest.Offset(items[i].patch.middle); };
  std::ranges::sort(block, {}, [&](int i) { return at(i).y; });
  for (auto row = block.begin(); row != block.end();) {
    const auto end = std::find_if(row + 1, block.end(), [&](int i) {
      return at(i).y - at(*row).y > std::min(items[i].patch.height, items[*row].patch.height) * 0.7;
    });
    std::ranges::sort(std::exchange(row, end), end, {}, [&](int i) { return at(i).x; });
  }
}

// Joins the two blocks whose items are on average likeliest to belong together, while any may.
std::vector<Block> Cluster(const std::vector<int>& kept, const std::vector<Item>& items,
                           const cv::Mat1f& same_block) {
  std::vector<Block> blocks(items.size());
  for (const int i : kept) blocks[i] = {i};
  cv::Mat1f sums = same_block.clone();
  while (true) {
    std::tuple<double, int, int> best = {kMinSameBlock, -1, -1};
    for (const int i : kept) {
      for (const int j : kept) {
        const size_t pairs = blocks[i].size() * blocks[j].size();
        if (i < j && pairs > 0)
          best = std::max(best, {sums(i, j) / static_cast<double>(pairs), i, j});
      }
    }
    const auto [chance, i, j] = best;
    if (i < 0) break;
    std::ranges::copy(std::exchange(blocks[j], {}), std::back_inserter(blocks[i]));
    sums.row(i) += sums.row(j);
    sums.col(i) += sums.col(j);
  }
  std::erase(blocks, Block());
  for (Block& block : blocks) PutInReadingOrder(block, items);
  std::ranges::sort(blocks, {}, [&](const Block& block) {
    const cv::Rect box = items[block[0]].patch.Bounds();
    return std::pair(box.y, box.x);
  });
  return blocks;
}

// "Toilets" under "Maternity" is a row of a directory, and no door's plate.
bool IsInList(const Entry& entry, const std::vector<Entry>& block) {
  return std::ranges::any_of(block, [&](const Entry& other) {
    const std::string named = NamedDestination(other.words);
    return !named.empty() && named != "room" && named != "floor" && other.label.empty() &&
           named != NamedDestination(entry.words);
  });
}

class SignWriter {
 public:
  SignWriter(const Candidates& found, Layout layout)
      : found_(found), items_(found.items), layout_(std::move(layout)) {}

  std::vector<Sign> Write() && {
    const std::vector<int> kept = Select(items_, layout_, found_.image.cols);
    std::ranges::copy_if(kept, std::back_inserter(arrows_),
                         [&](int i) { return items_[i].kind == Mark::Kind::kArrow; });
    for (const Block& block : Cluster(kept, items_, layout_.same_block)) Add(block);
    return std::move(signs_);
  }

 private:
  double Mean(const std::vector<int>& items, const auto& chance) const {
    double sum = 0;
    for (const int i : items) sum += chance(i);
    return sum / static_cast<double>(items.size());
  }

  // Only left and right go together, and only round one thing: of two, each may have its own arrow.
  // Other rivals leave the way in doubt.
  std::map<std::string, double> Ways(const Entry& entry, bool is_alone) const {
    std::map<std::string, double> ways;
    std::set<double> contrasts;
    const Item& widest = Widest(entry.items, items_);
    for (const int arrow : arrows_) {
      const auto governs = [&](int i) { return layout_.governs(arrow, i); };
      const Layout::Scores& scores = layout_.scores[arrow];
      const double chance = governs(std::ranges::max(entry.items, {}, governs)) * scores.is_right;
      const Item& item = items_[arrow];
      if (chance <= kLikely || item.contrast < kMaxUnlit * widest.contrast) continue;
      if (scores.crossed_out > kLikely || item.may_turn_back ||
          std::abs(item.patch.lean - widest.patch.lean) > kMaxLean)
        return {};
      ways[item.says] = std::max(ways[item.says], chance);
      contrasts.insert(item.contrast);
    }
    const bool is_one_way =
        ways.size() == 1 ||
        (is_alone && ways.size() == 2 && ways.contains("left") && ways.contains("right") &&
         *contrasts.begin() >= kMinAlike * *contrasts.rbegin());
    const bool is_sure =
        std::ranges::all_of(ways, [](const auto& way) { return way.second >= kMinDirection; });
    return is_one_way && is_sure ? ways : decltype(ways)();
  }

  // Writing that was too unclear to keep may be on its side, or mirrored.
  bool MayGovernWriting(int arrow) const {
    return std::ranges::any_of(std::views::iota(0, layout_.governs.cols), [&](int i) {
      return items_[i].is_text() && layout_.governs(arrow, i) > kLikely;
    });
  }

  Sign Placed(Sign sign, const std::vector<int>& items) const {
    cv::Rect box, upright;
    for (const int i : items) {
      box |= cv::boundingRect(found_.Corners(items_[i].patch));
      upright |= items_[i].patch.Bounds();
    }
    sign.box = ToBox(box);
    sign.bearing = Bearing(Middle(upright).x, found_.image.cols);
    sign.block = last_block_ + 1;
    return sign;
  }

  void Add(const Block& block) {
    last_block_ = signs_.empty() ? 0 : signs_.back().block;
    const bool is_crossed_out =
        Mean(block, [&](int i) { return layout_.scores[i].crossed_out; }) > kLikely;
    const bool is_turned = !found_.is_upright || std::ranges::any_of(block, [&](int i) {
      const Item& item = items_[i];
      // A column of characters may be a line on its side.
      return item.is_text() &&
             (std::max(item.mirrored, item.upside_down) > kLikely || item.is_stacked);
    });
    // A streak in which no character was seen matters only beside something that was read.
    if (std::ranges::all_of(block, [&](int i) { return found_.items[i].says.empty(); })) return;
    const std::vector<Entry> entries = JoinEntries(block, items_, layout_);
    for (const Entry& entry : entries) {
      const bool is_alone = std::ranges::all_of(entries, [&](const Entry& other) {
        return &other == &entry || other.words == kUnread ||
               (!entry.label.empty() && other.label == entry.label &&
                other.identifier == entry.identifier);
      });
      const bool is_named = !entry.label.empty() || !entry.identifier.empty();
      Sign sign = {.label = !entry.label.empty() ? entry.label
                            : is_named           ? "number"
                                                 : "words",
                   .confidence = entry.confidence,
                   .text = entry.identifier,
                   .words = entry.words};
      // Plain words claim nothing, so even an advert's are listed.
      if (is_named ? sign.confidence < kLikely : sign.words.empty()) continue;
      if (!entry.label.empty() && CanPoint(entry.label) && entry.label_chance < kMinPictogram)
        continue;
      if (entry.label == "no_smoking" && entry.label_chance < kMinNoSmoking) continue;
      sign = Placed(sign, entry.items);
      sign.is_crossed_out = is_crossed_out;
      sign.has_unread = HasUnread(sign.words);
      sign.words = fmt::to_string(fmt::join(Split(ReplaceAll(sign.words, kUnread, " "), ' '), " "));
      const bool is_followed =
          entry.can_point && !is_crossed_out && !is_turned && sign.confidence >= kLikely;
      const std::map<std::string, double> ways =
          is_followed ? Ways(entry, is_alone) : decltype(ways)();
      for (const auto& [direction, chance] : ways) {
        signs_.push_back(sign);
        signs_.back().direction = direction;
        signs_.back().confidence *= chance;
      }
      const double has_arrow =
          Mean(entry.items, [&](int i) { return layout_.scores[i].has_arrow; });
      sign.may_point = entry.can_point &&
                       (is_turned || has_arrow > kMaxArrowForHere || IsInList(entry, entries));
      if (ways.empty()) signs_.push_back(sign);
    }
    for (const int i : block) {
      const double chance = layout_.scores[i].is_right * layout_.scores[i].on_sign;
      if (entries.empty() && !is_crossed_out && !is_turned &&
          items_[i].kind == Mark::Kind::kArrow && chance >= kMinLoneArrow && !MayGovernWriting(i))
        signs_.push_back(
            Placed({.label = "arrow", .confidence = chance, .direction = items_[i].says}, {i}));
    }
  }

  const Candidates& found_;
  std::vector<Item> items_;
  Layout layout_;
  std::vector<int> arrows_;
  std::vector<Sign> signs_;
  int last_block_ = 0;
};

// Where signs point several ways there is a directory, and what has no arrow may be a row of it.
void DoubtBesideDirectory(std::vector<Sign>& signs) {
  std::set<std::string> ways;
  for (const Sign& sign : signs) {
    if (!sign.direction.empty()) ways.insert(sign.direction);
  }
  for (Sign& sign : signs)
    sign.may_point = sign.may_point || (ways.size() > 1 && sign.direction.empty());
}

}  // namespace

std::vector<Sign> ToSigns(const Candidates& found, const Layout& layout) {
  std::vector<Sign> signs = SignWriter(found, layout).Write();
  // What was not read, and is not likely a sign, matters only beside one that is.
  const auto is_faint = [](const Sign& sign) {
    return sign.label == "words" && sign.words.empty() && sign.direction.empty() &&
           sign.confidence < kLikely;
  };
  if (std::ranges::all_of(signs, is_faint)) return {};
  DoubtBesideDirectory(signs);
  return signs;
}

std::string Bearing(double x, int width) {
  return 3 * x < width ? "left" : 3 * x > 2 * width ? "right" : "ahead";
}

}  // namespace placegraph::signs
