#include "engine/perception/signs/orientation.hpp"

#include <algorithm>
#include <complex>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "engine/image/image.hpp"
#include "graph/base/text.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph::signs {
namespace {

// A smaller roll, in radians, does not hinder the networks.
constexpr double kMinRoll = 0.3;
// The weight of a mark, in pixels of its side, that is too little to turn a frame for.
constexpr double kSpeck = 5;
// A quarter turn costs another look, which a room's clutter should not bring on.
constexpr double kMinSideways = 4 * kSpeck;
// A turn must make this share legible. Mirrored capitals and other scripts read badly any way up.
constexpr double kMinRegained = 0.4;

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

double WeightOf(const std::vector<Item>& items, const auto& counts) {
  double sum = 0;
  for (const Item& item : items) {
    if (counts(item)) sum += std::pow(item.score, 3) * item.on_sign * std::sqrt(item.patch.Area());
  }
  return sum;
}

// Writing on its side looks like a column, or like a character or two of any script.
bool MayBeSideways(const Item& item) {
  return item.is_text() && Legibility(item.says, 1) == 0 &&
         item.patch.width < 2 * item.patch.height;
}

}  // namespace

std::array<cv::Point2f, 4> Candidates::Corners(const Patch& patch) const {
  std::array<cv::Point2f, 4> corners = patch.Corners();
  for (cv::Point2f& corner : corners)
    corner = cv::Point2d(to_frame * cv::Vec3d(corner.x, corner.y, 1));
  return corners;
}

// A 6 is a 9, and a script that is not read looks the same either way.
double Legibility(std::string_view text, double confidence) {
  return DisplayWidth(text) > 2 && !HasUnread(text) ? std::pow(confidence, 6) : 0;
}

Candidates ReadUpright(const cv::Mat& frame, double scale, const Look& look) {
  Candidates found = Turned(frame, scale, 0);
  std::vector<Mark> marks = look.find(found.image);
  double roll = 0;
  // A large roll is often told short at the first look.
  for (int turn = 0; turn < 2; ++turn) {
    const double more = Roll(marks);
    if (std::abs(more) < kMinRoll) break;
    found = Turned(frame, scale, roll += more);
    marks = look.find(found.image);
  }
  found.items = look.read(found.image, marks);

  const auto read_at = [&](double angle) {
    Candidates turned = Turned(frame, scale, angle);
    turned.items = look.read(turned.image, look.find(turned.image));
    return turned;
  };
  const auto set_right_way_up = [&](Candidates& read, double angle) {
    const double uprightness = Uprightness(read.items);
    if (uprightness >= -kSpeck) return;
    read.is_upright = false;
    Candidates other = read_at(angle + std::numbers::pi);
    if (Uprightness(other.items) > -kMinRegained * uprightness) read = std::move(other);
  };
  set_right_way_up(found, roll);

  const double sidewaysness = WeightOf(found.items, MayBeSideways),
               uprightness = std::max(0.0, Uprightness(found.items));
  // An arrow is there for something, so it too calls for another look if nothing was legible.
  const double arrows =
      WeightOf(found.items, [](const Item& item) { return item.kind == Mark::Kind::kArrow; });
  if (sidewaysness + arrows <= uprightness + kMinSideways) return found;
  Candidates other = read_at(roll += std::numbers::pi / 2);
  set_right_way_up(other, roll);
  if (Uprightness(other.items) > uprightness + std::max(kSpeck, kMinRegained * sidewaysness))
    return other;
  return found;
}

}  // namespace placegraph::signs
