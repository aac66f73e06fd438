#include "engine/perception/signs/frame_reader.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "engine/image/boxes.hpp"
#include "engine/image/image.hpp"
#include "engine/perception/signs/entries.hpp"
#include "engine/perception/signs/shapes.hpp"
#include "engine/perception/signs/texts.hpp"
#include "graph/base/fail.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/writing.hpp"

namespace placegraph::signs {
namespace {

using Kind = Mark::Kind;

// These bound the time, however large the frame.
constexpr int kLongestSide = 2048, kFinderSide = 1024, kFastFinderSide = 640;
constexpr double kLeastDirection = 0.9, kLeastCloseUp = 0.8;
constexpr double kLeastLoneArrow = 24;  // In pixels. A smaller one cannot be told from a speck.

// The finder may take one mark for a letter and for a shape. The more confident one stays.
void ResolveOverlaps(std::vector<Item>& shapes, std::vector<Item>& lines) {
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

// Even what looks like a bullet may be an arrow, so what it stands by is not said to be here.
bool IsBeside(const Patch& arrow, const Patch& item) {
  const double more = 3 * std::max(arrow.height, item.height);
  return ShareInside(arrow, {item.middle, item.width + more, item.height, item.angle}) > 0;
}

// Where signs point several ways there is a directory, and what has no arrow may be a row of it.
void DoubtBesideDirectory(std::vector<Sign>& signs) {
  std::set<std::string> ways;
  for (const Sign& sign : signs) {
    if (!sign.direction.empty()) ways.insert(sign.direction);
  }
  for (Sign& sign : signs)
    sign.may_point = sign.may_point || (ways.size() > 1 && sign.direction.empty());
}

// A photograph of nothing but one sign, which may be too unusual or too large for the finder.
void ReadCloseUp(const cv::Mat& frame, const CropClassifier& classifier, std::vector<Sign>& signs) {
  if (std::ranges::any_of(signs, [](const Sign& sign) {
        return IsPictogram(sign.label) || !sign.text.empty() ||
               (!sign.words.empty() && !sign.direction.empty());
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

// From the product of its parts' chances to how often such a sign is true.
double Calibrated(double product, double slope, double shift) {
  constexpr double kSurest = 0.999;
  const double chance = std::min(product, kSurest);
  return 1 / (1 + std::exp(-shift) * std::pow((1 - chance) / chance, slope));
}

}  // namespace

FrameReader::FrameReader(const SignOptions& options, const Runtime& runtime)
    : finder_(runtime),
      pictograms_(runtime),
      small_reader_(LineReader::Builtin(runtime)),
      scope_(runtime),
      slope_(finder_.session().Number("confidence_slope")),
      shift_(finder_.session().Number("confidence_shift")) {
  if (options.sign_model.empty() && options.method != Method::kPaper) return;
  if (placegraph_load_baseline == nullptr)
    Fail(kNotFound, "for a sign model or the paper's method, link placegraph::baselines");
  placegraph_load_baseline(options, baseline_);
}

void FrameReader::GiveDirections(const cv::Mat& frame, std::span<const Item> arrows,
                                 std::vector<Item>& items) const {
  const std::vector<std::vector<double>> chances = scope_.Chances(frame, arrows, items);
  for (size_t i = 0; i < items.size(); ++i) {
    Item& item = items[i];
    std::map<std::string, Item::Way> ways;
    item.may_point = !item.ways.empty();
    for (const Item::Way& own : std::exchange(item.ways, {})) ways[own.direction] = own;
    for (size_t a = 0; a < arrows.size(); ++a) {
      const double chance = chances[a][i] * arrows[a].confidence;
      Item::Way& way = ways[arrows[a].says];
      if (chance > way.chance) way = {arrows[a].says, chance};
      item.may_point =
          item.may_point || chances[a][i] > kLeastDoubt || IsBeside(arrows[a].patch, item.patch);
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

Ranking FrameReader::RankCrop(const cv::Mat& crop) const {
  constexpr double kSure = 0.97, kOddsOfCaption = 50;
  if (baseline_.crops) return baseline_.crops->Classify(crop);
  Ranking ranking = pictograms_.Classify(crop);
  if (ranking[0].confidence >= kSure) return ranking;
  for (const Item& line :
       ReadLines(crop, finder_.Find(crop, kFastFinderSide), {.small = &small_reader_})) {
    const std::string& label = line.writing.label;
    for (Classification& each : ranking) {
      if (!label.empty() && JointLabel(label, each.label)) each.confidence *= kOddsOfCaption;
    }
  }
  double total = 0;
  for (const Classification& each : ranking) total += each.confidence;
  for (Classification& each : ranking) each.confidence /= total;
  std::ranges::stable_sort(ranking, std::greater(), &Classification::confidence);
  return ranking;
}

std::vector<Sign> FrameReader::Read(const cv::Mat& frame, const Effort& effort) const {
  if (baseline_.read_frame) return baseline_.read_frame(frame);
  const CropClassifier* own = baseline_.crops.get();
  const double scale = std::min(1.0, 1.0 * kLongestSide / std::max(frame.cols, frame.rows));
  const cv::Mat image =
      scale == 1 ? frame : Resize(frame, {cvCeil(frame.cols * scale), cvCeil(frame.rows * scale)});
  const std::vector<Mark> marks =
      finder_.Find(image, effort.is_fast ? kFastFinderSide : kFinderSide);
  const LineReaders readers = {&small_reader_, effort.large_reader, effort.is_fast};
  std::vector<Item> shapes = ReadShapes(image, marks, pictograms_, own),
                    items = ReadLines(image, marks, readers), arrows;
  ResolveOverlaps(shapes, items);
  CompleteNumbers(image, shapes, readers, items);
  for (Item& shape : shapes)
    (shape.kind == Kind::kArrow ? arrows : items).push_back(std::move(shape));
  GiveDirections(image, arrows, items);

  std::vector<Sign> signs = JoinEntries(items);
  DoubtBesideDirectory(signs);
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
  // The classifier reads large words too, and would take the end of "WOMEN" for "MEN".
  const bool is_cut = std::ranges::any_of(items, [&](const Item& item) {
    return item.kind == Kind::kText && item.patch.width > image.cols / 2.0 &&
           IsCut(item.patch, image.cols);
  });
  const auto denies = [](const Item& item) { return item.writing.is_denial; };
  if (effort.may_be_close_up && !is_cut && std::ranges::none_of(items, denies))
    ReadCloseUp(image, own ? *own : pictograms_, signs);
  for (Sign& sign : signs) {
    sign.confidence = Calibrated(sign.confidence, slope_, shift_);
    const cv::Rect2d box = ToRect(sign.box);
    sign.box = ToBox(cv::Rect(cv::Rect2d(box.tl() / scale, box.br() / scale)) &
                     cv::Rect({}, frame.size()));
  }
  // No way is given that is likelier wrong than right.
  std::erase_if(signs,
                [](const Sign& sign) { return !sign.direction.empty() && sign.confidence < 0.5; });
  SetBearings(signs, frame.cols);
  return signs;
}

}  // namespace placegraph::signs
