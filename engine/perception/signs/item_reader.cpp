#include "engine/perception/signs/item_reader.hpp"

#include <algorithm>
#include <complex>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"
#include "engine/perception/signs/shapes.hpp"
#include "graph/base/text.hpp"
#include "graph/names/languages.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/sign_query.hpp"

namespace placegraph::signs {
namespace {

// These bound the time, however large the frame.
constexpr int kLongestSide = 2048, kFinderSide = 1024, kFastFinderSide = 640;
constexpr size_t kMaxFastLargeLines = 3, kMaxFlippedLines = 4;
// A smaller roll, in radians, does not hinder the networks.
constexpr double kMinRoll = 0.3;
// The weight of a mark, in pixels of its side, that is too little to turn a frame for.
constexpr double kSpeck = 5;
// A quarter turn costs another look, which a room's clutter should not bring on.
constexpr double kMinSideways = 4 * kSpeck;
// A turn must make this share legible. Mirrored capitals and other scripts read badly any way up.
constexpr double kMinRegained = 0.4;
// The small reader is taken at its word from here on.
constexpr double kSureReading = 0.9;

// Scaled, and turned counter-clockwise about its middle, with nothing cut off.
Candidates Turned(const cv::Mat& frame, double scale, double angle) {
  const cv::Size size(cvCeil(frame.cols * scale), cvCeil(frame.rows * scale));
  Candidates turned = {scale == 1 ? frame : Resize(frame, size), cv::Matx23d::eye() * (1 / scale)};
  if (angle == 0) return turned;
  const double degrees = angle * 180 / std::numbers::pi;
  const cv::Size whole =
      cv::RotatedRect({}, size, static_cast<float>(degrees)).boundingRect2f().size();
  const auto middle = [](cv::Size of) { return cv::Point2f(of - cv::Size(1, 1)) / 2; };
  cv::Matx23d back = cv::getRotationMatrix2D(middle(whole), -degrees, 1);
  back(0, 2) += middle(size).x - middle(whole).x;
  back(1, 2) += middle(size).y - middle(whole).y;
  cv::Mat image;
  cv::warpAffine(turned.image, image, back, whole, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                 cv::BORDER_CONSTANT, cv::mean(frame));
  return {image, back * (1 / scale)};
}

// How far the writing and the symbols lean, up to a half turn. An arrow looks right at any angle,
// and a column may be a line on its side.
double Roll(const std::vector<Mark>& marks) {
  // The camera is held to be level, unless more than a speck says otherwise.
  std::complex<double> sum = kSpeck;
  for (const Mark& mark : marks) {
    if (mark.kind != Mark::Kind::kArrow && !mark.is_stacked)
      sum +=
          std::polar(std::pow(mark.score, 3) * std::sqrt(mark.patch.Area()), 2 * mark.patch.lean);
  }
  return std::arg(sum) / 2;
}

// How surely a reading shows which way up its line is. A 6 is a 9, and a script that is not read
// looks the same either way.
double Legibility(std::string_view text, double confidence) {
  return DisplayWidth(text) > 2 && !HasUnread(text) ? std::pow(confidence, 6) : 0;
}

// Above 0 if more was surely read the right way up than upside down.
double Uprightness(const std::vector<Item>& items) {
  double sum = 0;
  for (const Item& item : items) {
    if (item.kind != Mark::Kind::kArrow)
      sum += item.score * std::sqrt(item.patch.Area()) *
             (Legibility(item.says, item.confidence) - std::pow(item.upside_down, 3));
  }
  return sum;
}

// The weight of what may be writing on its side, which looks like a column or like no script.
double Sidewaysness(const std::vector<Item>& items) {
  double sum = 0;
  for (const Item& item : items) {
    if (item.is_text() && (item.says.empty() || item.says == kUnread) && !item.has_han &&
        item.patch.width < 2 * item.patch.height)
      sum += std::pow(item.score, 3) * item.on_sign * std::sqrt(item.patch.Area());
  }
  return sum;
}

// In a mirror "WAY OUT" is "TUO YAW", and no letter shows it.
bool IsKnownOnlyInMirror(const std::string& text) {
  const auto is_known = [](const std::string& words) {
    return !ParseWriting(words).label.empty() || !NamedDestination(words).empty();
  };
  return text.find_first_not_of("AHIMOTUVWXY ") == std::string::npos && !is_known(text) &&
         is_known({text.rbegin(), text.rend()});
}

double Contrast(const cv::Mat& image, const Patch& patch) {
  cv::Scalar mean, deviation;
  cv::meanStdDev(patch.Cut(image, {32, 16}), mean, deviation);
  return cv::norm(deviation);
}

// The large reader gives look-alikes for letters that it lacks, and finds some in any clutter. So
// it gets only lines in which the small one saw Chinese or Japanese, or doubted its own Latin.
void ReadAgain(const cv::Mat& image, const LineReader& large, Item& line) {
  const Reading reading = large.Read(image, line.patch);
  const bool has_han = std::ranges::any_of(reading.text, IsEastAsian);
  line.agreement = reading.text == line.says ? 1 : -1;
  if (has_han != HasUnread(line.says) || (!has_han && reading.confidence < line.confidence)) return;
  line.says = reading.text;
  line.confidence = reading.confidence;
  // The small reader often takes Chinese for mirrored.
  if (has_han) line.mirrored *= 1 - Legibility(reading.text, reading.confidence);
}

}  // namespace

std::array<cv::Point2f, 4> Candidates::Corners(const Patch& patch) const {
  std::array<cv::Point2f, 4> corners = patch.Corners();
  for (cv::Point2f& corner : corners)
    corner = cv::Point2d(to_frame * cv::Vec3d(corner.x, corner.y, 1));
  return corners;
}

ItemReader::ItemReader(const Runtime& runtime)
    : finder_(runtime), pictograms_(runtime), small_reader_(LineReader::Builtin(runtime)) {}

Item ItemReader::ReadLine(const cv::Mat& image, const Mark& mark) const {
  if (mark.is_stacked) return {mark, std::string(kUnread)};
  const Reading reading = small_reader_.Read(image, mark.patch);
  Item line = {mark, reading.text};
  line.confidence = line.second_confidence = reading.confidence;
  line.foreign = reading.foreign;
  line.is_blank = reading.text.empty();
  line.has_han = reading.has_han;
  line.upside_down = reading.upside_down;
  line.mirrored = reading.mirrored;
  line.needs_large_reader =
      !reading.text.empty() && (reading.has_han || reading.least < kSureReading) &&
      std::max({reading.foreign, reading.upside_down, reading.mirrored}) < kSureReading;
  return line;
}

// A line that reads badly as it stands, and well when it is turned over, is turned over.
void ItemReader::TryFlips(const cv::Mat& image, Item& line) const {
  const double doubt = 1 - Legibility(line.says, line.confidence);
  for (const Flip flip : {Flip::kBoth, Flip::kHorizontal, Flip::kVertical}) {
    // In a mirror, Chinese has look-alikes in the other scripts.
    if (line.has_han && flip != Flip::kBoth) continue;
    const Reading reading = small_reader_.Read(image, line.patch, flip);
    double& chance = flip == Flip::kBoth ? line.upside_down : line.mirrored;
    chance = std::max(chance, doubt * Legibility(reading.text, reading.confidence));
  }
}

// The finder may leave a minus out of its line, and floor -1 is not floor 1.
bool ItemReader::MayLackMinus(const Candidates& found, const Item& line) const {
  if (line.says.empty() || line.says.size() > 2 || !std::ranges::all_of(line.says, IsDigit))
    return false;
  Patch longer = line.patch;
  longer.middle = line.patch.At(-line.patch.height / 2 / line.patch.width, 0);
  longer.width += line.patch.height;
  const auto is_shaft = [&](const Item& item) {
    return item.kind == Mark::Kind::kArrow && item.confidence > kSureReading &&
           ShareInside(item.patch, longer) > 0;
  };
  return std::ranges::none_of(found.items, is_shaft) &&
         small_reader_.Read(found.image, longer).text.starts_with('-');
}

Candidates ItemReader::ReadAt(Candidates turned, const std::vector<Mark>& marks,
                              const CropClassifier* own) const {
  size_t flipped = 0;
  for (const Mark& mark : marks) {
    if (mark.kind == Mark::Kind::kText) {
      Item& line = turned.items.emplace_back(ReadLine(turned.image, mark));
      const bool is_doubted = HasUnread(line.says) || line.confidence < kSureReading;
      if (is_doubted && !line.says.empty() && !mark.is_stacked && flipped++ < kMaxFlippedLines)
        TryFlips(turned.image, line);
    } else {
      AddShapes(turned.image, mark, pictograms_, own, turned.items);
    }
  }
  return turned;
}

Candidates ItemReader::Read(const cv::Mat& frame, const Effort& effort,
                            const CropClassifier* own) const {
  const int longer = std::max(frame.cols, frame.rows);
  const double scale = std::min(1.0, 1.0 * kLongestSide / longer);
  const auto find = [&](const Candidates& turned) {
    // A turned frame is larger, and is looked at as finely.
    const double growth = std::max(turned.image.cols, turned.image.rows) / (longer * scale);
    return finder_.Find(turned.image,
                        cvRound((effort.is_fast ? kFastFinderSide : kFinderSide) * growth));
  };
  Candidates found = Turned(frame, scale, 0);
  std::vector<Mark> marks = find(found);
  double roll = 0;
  // A large roll is often told short at the first look.
  for (int turn = 0; turn < 2 && std::abs(Roll(marks)) >= kMinRoll; ++turn) {
    roll += Roll(marks);
    marks = find(found = Turned(frame, scale, roll));
  }
  const auto read_at = [&](double angle) {
    const Candidates turned = Turned(frame, scale, angle);
    return ReadAt(turned, find(turned), own);
  };
  const auto right_way_up = [&](Candidates read, double angle) {
    const double uprightness = Uprightness(read.items);
    if (uprightness >= -kSpeck) return read;
    Candidates other = read_at(angle + std::numbers::pi);
    read.is_upright = false;
    return Uprightness(other.items) > -kMinRegained * uprightness ? other : read;
  };
  found = right_way_up(ReadAt(std::move(found), marks, own), roll);
  const double sidewaysness = Sidewaysness(found.items),
               uprightness = std::max(0.0, Uprightness(found.items));
  if (sidewaysness > uprightness + kMinSideways) {
    roll += std::numbers::pi / 2;
    Candidates other = right_way_up(read_at(roll), roll);
    if (Uprightness(other.items) > uprightness + kMinRegained * sidewaysness)
      found = std::move(other);
  }

  size_t large_lines = !effort.large_reader ? 0
                       : effort.is_fast     ? kMaxFastLargeLines
                                            : marks.size();
  for (Item& item : found.items) {
    if (item.needs_large_reader && large_lines > 0) {
      --large_lines;
      ReadAgain(found.image, *effort.large_reader, item);
    }
    item.contrast = Contrast(found.image, item.patch);
    if (!item.is_text()) continue;
    if (MayLackMinus(found, item)) item.says = kUnread;
    item.writing = ParseWriting(item.says);
    // A known word is known only the right way round.
    if (!item.writing.label.empty()) item.mirrored = item.upside_down = 0;
    if (IsKnownOnlyInMirror(item.says)) item.mirrored = 1;
  }
  return found;
}

}  // namespace placegraph::signs
