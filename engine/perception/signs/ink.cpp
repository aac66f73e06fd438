#include "engine/perception/signs/ink.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "engine/image/boxes.hpp"

namespace placegraph::signs {
namespace {

// data/recipes/glyphs/samples.py mines its clutter with the same figures.
constexpr int kWindow = 9;
constexpr int kLeastContrast = 20;
constexpr int kLargest = 44;
constexpr double kContext = 1.5;

constexpr double kLeastClarity = 0.9;

// Where between the darkest and lightest pixel nearby ink begins. Half way keeps thin strokes
// whole; the higher cut parts blurred digits from each other and from the plate's edge.
constexpr std::array kCutsInTenths = {5, 7};

struct Component {
  cv::Rect box;
  int area = 0;
  int64_t brightness = 0;  // Summed over its pixels, each taken to be like the middle of its run.
};

// The 8-connected components of a mask of 0 and 255, joined run by run. It writes no label image,
// which makes it several times faster than cv::connectedComponentsWithStats.
std::vector<Component> Components(const cv::Mat& mask, const cv::Mat& image) {
  struct Run {
    int begin, end;
    size_t component;
  };
  std::vector<Component> components;
  std::vector<size_t> parents;
  const auto root = [&](size_t index) {
    while (parents[index] != index) index = parents[index] = parents[parents[index]];
    return index;
  };
  std::vector<Run> above;
  std::vector<Run> runs;
  for (int y = 0; y < mask.rows; ++y) {
    const uint8_t* row = mask.ptr(y);
    const auto find = [&](int from, int value) {
      const void* found = std::memchr(row + from, value, static_cast<size_t>(mask.cols - from));
      return found ? static_cast<int>(static_cast<const uint8_t*>(found) - row) : mask.cols;
    };
    auto first = above.begin();
    for (int begin = find(0, 255); begin < mask.cols; begin = find(runs.back().end, 255)) {
      const int end = find(begin, 0);
      while (first != above.end() && first->end < begin) ++first;
      const bool touches = first != above.end() && first->begin <= end;
      const size_t own = touches ? root(first->component) : components.size();
      if (!touches) {
        components.emplace_back();
        parents.push_back(own);
      }
      Component& component = components[own];
      component.box |= cv::Rect(begin, y, end - begin, 1);
      component.area += end - begin;
      component.brightness += int64_t{image.ptr(y)[(begin + end) / 2]} * (end - begin);
      for (auto run = first; run != above.end() && run->begin <= end; ++run) {
        const size_t other = root(run->component);
        if (other == own) continue;
        component.box |= components[other].box;
        component.area += std::exchange(components[other].area, 0);
        component.brightness += components[other].brightness;
        parents[other] = own;
      }
      runs.push_back({begin, end, own});
    }
    above.swap(runs);
    runs.clear();
  }
  std::erase_if(components, [](const Component& component) { return component.area == 0; });
  return components;
}

bool GlyphShaped(const Component& component, int level) {
  const cv::Rect& box = component.box;
  const int area = component.area;
  const int longer = LongerSide(box);
  const bool brick = area > 0.85 * box.area() && box.width > 0.5 * box.height;
  return longer >= (level == 0 ? 7 : 12) && longer <= kLargest && box.width < 3.2 * box.height &&
         box.width > 0.08 * box.height && area > 1.2 * longer && !brick;
}

// Judged by the rows above and below, since other digits may stand at either side.
double Clarity(const cv::Mat& image, const Component& component, bool light) {
  const cv::Rect& box = component.box;
  const int margin = 2 + LongerSide(box) / 24;
  double sum = 0;
  double squares = 0;
  int count = 0;
  for (const int y : {box.y - margin, box.br().y - 1 + margin}) {
    const uint8_t* row = image.ptr(std::clamp(y, 0, image.rows - 1));
    for (int x = std::max(box.x - margin, 0); x < std::min(box.br().x + margin, image.cols); ++x) {
      sum += row[x];
      squares += row[x] * row[x];
      ++count;
    }
  }
  const double mean = sum / count;
  const double ink = static_cast<double>(component.brightness) / component.area;
  return (light ? ink - mean : mean - ink) /
         (std::sqrt(std::max(squares / count - mean * mean, 0.0)) + 4);
}

// Marks the pixels that are over `cut` tenths of the way from `ground` to `peak`.
void MarkInk(const cv::Mat& image, const cv::Mat& ground, const cv::Mat& peak, int cut,
             cv::Mat& mask) {
  const auto distance = [](uint8_t a, uint8_t b) -> uint8_t {
    return std::max(a, b) - std::min(a, b);
  };
  const int width = image.cols;
  const auto tenths = static_cast<uint8_t>(cut);
  for (int y = 0; y < image.rows; ++y) {
    const uint8_t* values = image.ptr(y);
    const uint8_t* grounds = ground.ptr(y);
    const uint8_t* peaks = peak.ptr(y);
    uint8_t* marks = mask.ptr(y);
    for (int x = 0; x < width; ++x) {
      const uint8_t range = distance(peaks[x], grounds[x]);
      const auto risen = static_cast<int16_t>(10 * distance(values[x], grounds[x]));
      const auto needed = static_cast<int16_t>(tenths * range);
      marks[x] = range > kLeastContrast && risen > needed ? 255 : 0;
    }
  }
}

void FindInk(const cv::Mat& image, int level, std::vector<Ink>& patches) {
  const cv::Mat window = cv::Mat::ones(kWindow, kWindow, CV_8U);
  cv::Mat low;
  cv::Mat high;
  cv::erode(image, low, window);
  cv::dilate(image, high, window);
  const cv::Rect inner(1, 1, image.cols - 2, image.rows - 2);
  cv::Mat mask(image.size(), CV_8U);
  for (const bool light : {true, false}) {
    for (const int cut : kCutsInTenths) {
      MarkInk(image, light ? low : high, light ? high : low, cut, mask);
      for (const Component& component : Components(mask, image)) {
        const cv::Rect& box = component.box;
        // What the frame's edge cuts may be half of something else.
        if (!GlyphShaped(component, level) || (box & inner) != box) continue;
        const double clarity = Clarity(image, component, light);
        if (clarity < kLeastClarity) continue;
        const int scale = 1 << level;
        patches.push_back({{box.tl() * scale, box.size() * scale}, light, clarity, level});
      }
    }
  }
}

// Most ink is found at both cuts and at two levels.
void DropRepeats(std::vector<Ink>& patches) {
  std::ranges::stable_sort(patches, {}, [](const Ink& ink) { return ink.box.y; });
  for (auto ink = patches.begin(); ink != patches.end(); ++ink) {
    const int last_row = ink->box.y + ink->box.height / 4;
    for (auto other = ink + 1; other != patches.end() && other->box.y <= last_row; ++other) {
      if (ink->box.empty()) break;
      if (ink->light != other->light || Overlap(ink->box, other->box) < 0.72) continue;
      // The finer level has the truer box, and the lower cut the whole glyph.
      const auto rank = [](const Ink& i) { return std::pair(-i.level, i.box.area()); };
      ink->clarity = other->clarity = std::max(ink->clarity, other->clarity);
      (rank(*ink) < rank(*other) ? ink : other)->box.width = 0;
    }
  }
  std::erase_if(patches, [](const Ink& ink) { return ink.box.empty(); });
}

}  // namespace

InkMap::InkMap(const cv::Mat& grey) {
  for (cv::Mat image = grey; std::min(image.rows, image.cols) >= 14;) {
    FindInk(image, static_cast<int>(levels_.size()), patches_);
    levels_.push_back(image);
    const cv::Size half = image.size() / 2;
    cv::Mat smaller;
    cv::resize(image({{}, half * 2}), smaller, half, 0, 0, cv::INTER_AREA);
    image = smaller;
  }
  DropRepeats(patches_);
  std::ranges::stable_sort(patches_, std::greater{}, &Ink::clarity);
}

cv::Mat InkMap::Crop(const Ink& ink) const {
  const double scale = 1 << ink.level;
  const int side = cvRound(kContext * LongerSide(ink.box) / scale);
  const cv::Mat& image = levels_[static_cast<size_t>(ink.level)];
  const cv::Rect square(Middle(ink.box) / scale - cv::Point2d(side, side) / 2,
                        cv::Size(side, side));
  const cv::Rect seen = square & cv::Rect({}, image.size());
  if (seen.empty()) return cv::Mat::zeros(1, 1, CV_8U);
  cv::Mat crop;
  cv::copyMakeBorder(image(seen), crop, seen.y - square.y, square.br().y - seen.br().y,
                     seen.x - square.x, square.br().x - seen.br().x, cv::BORDER_REPLICATE);
  return ink.light ? crop : ~crop;
}

}  // namespace placegraph::signs
