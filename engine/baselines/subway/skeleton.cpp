#include "engine/baselines/subway/skeleton.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <opencv2/core.hpp>
#include <optional>
#include <span>

namespace placegraph::signs::subway {
namespace {

// The paper's nMinimum and dThreshold, in pixels.
constexpr double kMinChord = 9;
constexpr double kMinDeviation = 4.95;

cv::Point Step(int direction) {
  constexpr int kAcross[] = {1, 1, 0, -1, -1, -1, 0, 1};
  return {kAcross[direction], kAcross[(direction + 6) % 8]};
}

cv::Mat1b Padded(const cv::Mat1b& image) {
  cv::Mat1b padded;
  cv::copyMakeBorder(image, padded, 1, 1, 1, 1, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, 0);
  return padded;
}

std::vector<cv::Point> Pixels(const cv::Mat1b& image) {
  std::vector<cv::Point> pixels;
  cv::findNonZero(image, pixels);
  return pixels;
}

// A bit for each direction that has a neighbour.
uint8_t Neighbours(const cv::Mat1b& image, cv::Point at) {
  uint8_t bits = 0;
  for (int direction = 0; direction < 8; ++direction) {
    if (image(at + Step(direction)) != 0) bits |= 1U << direction;
  }
  return bits;
}

// Yokoi's connectivity number. Where it is 1, the pixel can go without cutting or opening a shape.
int Connectivity(uint8_t bits) {
  return std::popcount(
      static_cast<uint8_t>(~bits & (std::rotr(bits, 1) | std::rotr(bits, 2)) & 0x55));
}

bool IsEnd(uint8_t bits) { return std::popcount(bits) <= 1; }

// Three or more separate runs of neighbours round the pixel.
bool IsBranch(uint8_t bits) {
  return std::popcount(static_cast<uint8_t>(bits & ~std::rotl(bits, 1))) >= 3;
}

// A walk from one end or branch point to the next, or to where it meets itself.
struct Stroke {
  std::vector<cv::Point> points;
  Symbols steps;  // One fewer.
};

// Algorithm 1: once a chord from the last kept point is long enough, the point furthest from it is
// a curve point, if it is far enough.
std::vector<size_t> CurvePoints(std::span<const cv::Point> points) {
  std::vector<size_t> found;
  size_t anchor = 0;
  for (size_t i = 3; i < points.size(); ++i) {
    const cv::Point chord = points[i] - points[anchor];
    const double length = cv::norm(chord);
    if (length <= kMinChord) continue;
    const auto deviation = [&](cv::Point point) {
      return std::abs(chord.cross(point - points[anchor])) / length;
    };
    const auto between = points.subspan(anchor, i - anchor);
    const auto furthest = std::ranges::max_element(between, {}, deviation);
    if (deviation(*furthest) <= kMinDeviation) continue;
    anchor += furthest - between.begin();
    found.push_back(anchor);
    i = anchor;
  }
  return found;
}

void Append(Stroke stroke, Symbols& symbols) {
  Symbols& steps = stroke.steps;
  for (size_t i = 1; i + 1 < steps.size(); ++i) {
    if (steps[i - 1] == steps[i + 1]) steps[i] = steps[i - 1];
  }
  const std::vector<size_t> curves = CurvePoints(stroke.points);
  for (size_t i = 0; i < steps.size(); ++i) {
    if (std::ranges::binary_search(curves, i)) symbols.push_back(kCurvePoint);
    symbols.push_back(steps[i]);
  }
}

class Walker {
 public:
  explicit Walker(const cv::Mat1b& skeleton)
      : skeleton_(Padded(skeleton)), unvisited_(skeleton_.clone()) {}

  Symbols Walk() {
    while (const std::optional<cv::Point> start = Start()) {
      unvisited_(*start) = 0;
      Mark(*start);
      std::vector<cv::Point> path = {*start};
      while (const std::optional<cv::Point> from = Resume(path)) {
        const Stroke stroke = Follow(*from);
        path.insert(path.end(), stroke.points.begin() + 1, stroke.points.end());
        Append(stroke, symbols_);
        Mark(path.back());
      }
    }
    return symbols_;
  }

 private:
  std::optional<cv::Point> Start() const {
    const std::vector<cv::Point> pixels = Pixels(unvisited_);
    if (pixels.empty()) return std::nullopt;
    return std::ranges::min(pixels, {}, [&](cv::Point at) {
      const uint8_t bits = Neighbours(skeleton_, at);
      return std::pair(IsEnd(bits) ? 0 : (IsBranch(bits) ? 1 : 2), at.x + at.y);
    });
  }

  // The latest branch point with a way on, else the latest pixel with one.
  std::optional<cv::Point> Resume(std::span<const cv::Point> path) const {
    std::optional<cv::Point> found;
    for (auto at = path.rbegin(); at != path.rend(); ++at) {
      if (Neighbours(unvisited_, *at) == 0) continue;
      if (IsBranch(Neighbours(skeleton_, *at))) return *at;
      if (!found) found = *at;
    }
    return found;
  }

  Stroke Follow(cv::Point at) {
    Stroke stroke = {{at}};
    do {
      // Sides before corners, or a corner step would skip a pixel.
      const uint8_t open = Neighbours(unvisited_, at);
      const int direction = std::countr_zero<uint8_t>((open & 0x55) != 0 ? open & 0x55 : open);
      at += Step(direction);
      unvisited_(at) = 0;
      stroke.points.push_back(at);
      stroke.steps.push_back(direction);
    } while (Neighbours(unvisited_, at) != 0 && !IsBranch(Neighbours(skeleton_, at)));
    return stroke;
  }

  void Mark(cv::Point at) {
    const uint8_t bits = Neighbours(skeleton_, at);
    if (IsEnd(bits)) symbols_.push_back(kEndPoint);
    if (IsBranch(bits)) symbols_.push_back(kBranchPoint);
  }

  cv::Mat1b skeleton_;
  cv::Mat1b unvisited_;
  Symbols symbols_;
};

}  // namespace

cv::Mat1b Thin(const cv::Mat1b& shape) {
  cv::Mat1b image = Padded(shape);
  std::vector<cv::Point> pixels = Pixels(image);
  std::vector<cv::Point> peeled;
  for (size_t before = 0; before != pixels.size();) {
    before = pixels.size();
    // Peeling one side at a time, all at once, never cuts a stroke that is two pixels wide.
    for (const int side : {6, 2, 0, 4}) {
      peeled.clear();
      for (const cv::Point at : pixels) {
        if (image(at + Step(side)) != 0) continue;
        const uint8_t bits = Neighbours(image, at);
        if (!IsEnd(bits) && Connectivity(bits) == 1) peeled.push_back(at);
      }
      for (const cv::Point at : peeled) image(at) = 0;
      std::erase_if(pixels, [&](cv::Point at) { return image(at) == 0; });
    }
  }
  return image(cv::Rect(1, 1, shape.cols, shape.rows)).clone();
}

Symbols Trace(const cv::Mat1b& skeleton) { return Walker(skeleton).Walk(); }

}  // namespace placegraph::signs::subway
