#include "engine/perception/signs/layout_features.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "graph/base/text.hpp"
#include "graph/signs/sign_name.hpp"

// The numbers here only bring each feature to about the size of 1.
namespace placegraph::signs {
namespace {

using Colour = cv::Vec3d;
using Features = std::vector<double>;
using PathFeatures = std::array<double, 4>;

double Logit(double chance) { return std::log((chance + 0.002) / (1.002 - chance)) / 3; }
[[gnu::always_inline]] inline double Distance(const Colour& a, const Colour& b) {
  const double blue = a[0] - b[0], green = a[1] - b[1], red = a[2] - b[2];
  return std::sqrt(blue * blue + green * green + red * red);
}
double SizeOf(const Patch& patch) { return std::min(patch.height, std::sqrt(patch.Area()) * 1.3); }

// The colours round an item, and on it.
struct Colours {
  Colours(const cv::Mat& image, const Patch& patch) {
    const double margin = 0.6 * SizeOf(patch);
    Patch around = patch;
    around.width += margin, around.height += margin;
    const cv::Mat3b cut = around.Cut(image, {24, 12});
    std::vector<Colour> rim, inside;
    for (int y = 0; y < cut.rows; ++y) {
      for (int x = 0; x < cut.cols; ++x)
        (y == 0 || y == cut.rows - 1 ? rim : inside).emplace_back(cut(y, x));
    }
    const auto ranked = [](std::vector<Colour>& all, double share, const auto& key) {
      const auto at = all.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(all.size()));
      std::ranges::nth_element(all, at, {}, key);
      return *at;
    };
    paper = ranked(rim, 0.5, [](const Colour& each) { return cv::sum(each)[0]; });
    const auto from_paper = [&](const Colour& each) { return Distance(each, paper); };
    ink = ranked(inside, 0.92, from_paper);
    contrast = from_paper(ink) + 10;
    unevenness = from_paper(ranked(rim, 0.8, from_paper)) / contrast;
  }

  Colour paper, ink;
  double contrast, unevenness;
};

Features OwnFeatures(const Item& item, const Colours& colours, cv::Size frame) {
  const Patch& patch = item.patch;
  const double size = SizeOf(patch), is_text = item.is_text();
  const auto way = std::ranges::find(kDirections, item.says);
  const double is_arrow = item.kind == Mark::Kind::kArrow,
               is_straight = is_arrow * (way != kDirections.end());
  const double heading = std::numbers::pi / 4 * static_cast<double>(way - kDirections.begin());
  const auto letters = static_cast<double>(DisplayWidth(item.says));
  const auto digits = static_cast<double>(std::ranges::count_if(item.says, IsDigit));
  const double headroom =
      std::min(patch.middle.y, frame.height - patch.middle.y) - patch.height / 2;
  const auto flag = [](bool is_so) { return is_so ? 1.0 : 0.0; };
  return {// What the finder saw.
          is_text, is_arrow, Logit(item.score), Logit(item.on_sign), Logit(item.crossed_out),
          flag(item.is_stacked), flag(item.is_joined), std::log(std::min(size, 60.0) / 15),
          std::log(size * item.scale / 15), std::log(patch.width / patch.height),
          3 * std::abs(patch.angle), 3 * std::abs(patch.lean),
          std::asinh(std::min(SideMargin(patch, frame.width), 8.0)),
          std::asinh(std::min(headroom / size, 4.0)),
          // What was read.
          Logit(item.confidence), Logit(item.second_confidence), 1.0 * item.agreement,
          Logit(item.foreign), Logit(item.upside_down), Logit(item.mirrored),
          is_straight * std::sin(heading), is_straight * std::cos(heading), is_arrow - is_straight,
          is_text * std::log1p(letters), is_text * digits / (letters + 1),
          is_text * std::asinh(letters * patch.height / patch.width), flag(HasUnread(item.says)),
          flag(item.says == "exit" || item.writing.label == "exit"), flag(item.says == "lift"),
          flag(!item.writing.label.empty()), flag(!item.writing.identifier.empty()),
          flag(item.writing.is_denial || item.writing.is_warning),
          // How it looks.
          std::log(colours.contrast / 100), std::asinh(4 * colours.unevenness),
          cv::sum(colours.paper)[0] / 384 - 1, (colours.ink[2] - colours.ink[0]) / 128};
}

// What a path from one item to another crosses: a rule, a band of another colour, a panel's edge.
// Items in between are passed over.
PathFeatures Crossings(const cv::Mat3b& image, const cv::Mat1b& is_item, cv::Point2d from,
                       cv::Point2d to, const Colours& start) {
  constexpr int kMaxSteps = 96;
  const int steps = std::clamp(cvRound(cv::norm(to - from)), 1, kMaxSteps);
  Colour before = start.paper;
  double sharpest = 0, variation = 0, farthest = 0, sum = 0, count = 1;
  for (int step = 0; step <= steps; ++step) {
    const cv::Point at = from + (to - from) * step / steps;
    if (!cv::Rect({}, image.size()).contains(at) || is_item(at) != 0) continue;
    const Colour colour = image(at);
    const double change = Distance(colour, std::exchange(before, colour)),
                 away = Distance(colour, start.paper);
    sharpest = std::max(sharpest, change), farthest = std::max(farthest, away);
    variation += std::max(0.0, change - 0.08 * start.contrast), sum += away, ++count;
  }
  return {sharpest, variation, farthest, sum / count};
}

// Of three paths across the space that the two share, the clearest in each respect.
PathFeatures ClearestCrossings(const cv::Mat3b& image, const cv::Mat1b& is_item, const Patch& a,
                               const Patch& b, const Colours& start) {
  const auto nearest = [](const Patch& patch, cv::Point2d point) {
    const cv::Point2d offset = patch.Offset(point);
    return patch.At(std::clamp(offset.x / patch.width, -0.5, 0.5),
                    std::clamp(offset.y / patch.height, -0.5, 0.5));
  };
  PathFeatures clearest = {INFINITY, INFINITY, INFINITY, INFINITY};
  for (const double along : {-0.4, 0.0, 0.4}) {
    const cv::Point2d to = nearest(b, a.At(along, along));
    const PathFeatures each = Crossings(image, is_item, nearest(a, to), to, start);
    std::ranges::transform(each, clearest, clearest.begin(), std::ranges::min);
  }
  for (double& each : clearest) each = std::asinh(4 * each / start.contrast);
  return clearest;
}

// Distances are in multiples of the two items' mean size, along the first one's axes.
Features PairFeatures(const Item& first, const Item& second, const Colours& own,
                      const Colours& other) {
  const Patch &a = first.patch, &b = second.patch;
  const double unit = std::sqrt(SizeOf(a) * SizeOf(b));
  const cv::Point2d offset = a.Offset(b.middle) / unit;
  const double wider = (b.width - a.width) / 2 / unit, higher = (b.height - a.height) / 2 / unit;
  const double contrast = (own.contrast + other.contrast) / 2;
  Features features = {offset.x,
                       offset.y,
                       offset.x - wider,
                       offset.x + wider,
                       offset.y - higher,
                       offset.y + higher,
                       std::abs(offset.x) - (a.width + b.width) / 2 / unit,
                       std::abs(offset.y) - (a.height + b.height) / 2 / unit,
                       3 * std::log(SizeOf(b) / SizeOf(a)),
                       3 * ShareInside(a, b),
                       8 * (b.angle - a.angle),
                       6 * Distance(own.paper, other.paper) / contrast,
                       4 * Distance(own.ink, other.ink) / contrast,
                       first.says == second.says ? 1.0 : 0.0};
  for (double& each : features) each = std::asinh(each);
  return features;
}

}  // namespace

cv::Mat1f LayoutFeatures(const Candidates& found) {
  std::vector<Colours> colours;
  cv::Mat1b is_item = cv::Mat1b::zeros(found.image.size());
  for (const Item& item : found.items) {
    colours.emplace_back(found.image, item.patch);
    Patch inked = item.patch;
    inked.width += 0.4 * SizeOf(item.patch), inked.height += 0.5 * SizeOf(item.patch);
    const std::array<cv::Point2f, 4> corners = inked.Corners();
    if (!item.is_joined)
      cv::fillConvexPoly(is_item, std::vector<cv::Point>(corners.begin(), corners.end()), 1);
  }
  cv::Mat1f rows;
  for (size_t i = 0; i < found.items.size(); ++i) {
    const Item& item = found.items[i];
    Features row = OwnFeatures(item, colours[i], found.image.size());
    for (size_t j = 0; j < found.items.size(); ++j) {
      const Item& other = found.items[j];
      std::ranges::copy(PairFeatures(item, other, colours[i], colours[j]), std::back_inserter(row));
      std::ranges::copy(
          ClearestCrossings(found.image, is_item, item.patch, other.patch, colours[i]),
          std::back_inserter(row));
    }
    rows.push_back(cv::Mat1f(cv::Mat1d(row).t()));
  }
  return rows;
}

}  // namespace placegraph::signs
