#include <opencv2/imgproc.hpp>

#include "engine/image/boxes.hpp"
#include "engine/image/image.hpp"
#include "placegraph/draw.hpp"
#include "placegraph/signs.hpp"
#include "tests/support/checks.hpp"

// OpenCV's stroke fonts and this arrow are not among the shapes that the networks learned from.
namespace placegraph::signs {
namespace {

using Captions = std::vector<std::string>;

const std::vector<std::string> kClockwise = {"right", "down_right", "down", "down_left",
                                             "left",  "up_left",    "up",   "up_right"};
const cv::Scalar kWhite(240, 240, 240);
const cv::Scalar kNavy(90, 40, 20);
const cv::Scalar kGreen(70, 150, 20);

const SignReader& Reader() {
  static const SignReader reader;
  return reader;
}

cv::Mat Wall() { return {480, 640, CV_8UC3, cv::Scalar(150, 160, 170)}; }

void Write(cv::Mat& image, const std::string& text, cv::Point foot, int height,
           const cv::Scalar& ink) {
  cv::putText(image, text, foot, cv::FONT_HERSHEY_SIMPLEX, height / 22.0, ink,
              std::max(height / 9, 1), cv::LINE_AA);
}

void Arrow(cv::Mat& image, cv::Point middle, int size, size_t eighths, const cv::Scalar& ink) {
  std::vector<cv::Point> outline = {{50, 0},    {5, 40},  {5, 13}, {-50, 13},
                                    {-50, -13}, {5, -13}, {5, -40}};
  cv::transform(outline, outline,
                cv::getRotationMatrix2D({}, -45.0 * static_cast<double>(eighths), size / 100.0));
  cv::fillPoly(image, outline, ink, cv::LINE_AA, 0, middle);
}

// "254" and an arrow on a plate, with digits `height` pixels tall.
cv::Mat Plate(int height, size_t eighths, const cv::Scalar& ink = kWhite,
              const cv::Scalar& ground = kNavy) {
  cv::Mat frame = Wall();
  cv::rectangle(frame, {60, 150, height * 11 / 2, 2 * height}, ground, cv::FILLED);
  Write(frame, "254", {60 + height / 2, 150 + height * 3 / 2}, height, ink);
  Arrow(frame, {60 + height * 17 / 4, 150 + height}, height, eighths, ink);
  return frame;
}

// A figure running through a door, and an arrow.
cv::Mat ExitSign(size_t eighths) {
  cv::Mat frame = Wall();
  cv::rectangle(frame, {210, 185, 220, 110}, kWhite, cv::FILLED);
  cv::rectangle(frame, {215, 190, 210, 100}, kGreen, cv::FILLED);
  cv::rectangle(frame, {235, 198, 72, 86}, kWhite, cv::FILLED);
  cv::circle(frame, {281, 213}, 8, kGreen, cv::FILLED, cv::LINE_AA);
  const std::vector<std::vector<cv::Point>> limbs = {
      {{274, 226}, {265, 249}, {281, 261}, {286, 280}},
      {{270, 226}, {262, 250}, {257, 264}, {238, 265}},
      {{246, 238}, {255, 225}, {276, 226}, {287, 239}, {301, 239}}};
  cv::polylines(frame, limbs, false, kGreen, 8, cv::LINE_AA);
  Arrow(frame, {367, 240}, 80, eighths, kWhite);
  return frame;
}

// As seen from aside: rows run downhill by `slope`, and columns stay upright.
cv::Mat Sloped(const cv::Mat& frame, double slope) {
  cv::Mat seen;
  cv::warpAffine(frame, seen, cv::Matx23d(1, 0, 0, slope, 1, -slope * frame.cols / 2), frame.size(),
                 cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  return seen;
}

Captions Read(const cv::Mat& frame) {
  Captions captions;
  for (const Sign& sign : Reader().Read(ToView(frame))) captions.push_back(Caption(sign));
  return captions;
}

TEST_CASE("every digit and arrow is classified in either polarity, and in red on green") {
  const std::vector<std::pair<cv::Scalar, cv::Scalar>> colours = {
      {kWhite, kNavy}, {kNavy, kWhite}, {{0, 0, 255}, {0, 130, 0}}};
  for (const auto& [ink, ground] : colours) {
    for (size_t i = 0; i < 18; ++i) {
      const std::string label = i < 10 ? std::to_string(i) : kClockwise[i - 10];
      cv::Mat crop(52, i < 10 ? 40 : 52, CV_8UC3, ground);
      i < 10 ? Write(crop, label, {2, 45}, 40, ink) : Arrow(crop, {26, 26}, 42, i - 10, ink);
      CHECK(Reader().ClassifyGlyph(ToView(crop)).label == label);
    }
  }
}

TEST_CASE("a letter, a blank and a single pixel are no glyph") {
  cv::Mat crop(52, 44, CV_8UC3, kNavy);
  CHECK(Reader().ClassifyGlyph(ToView(crop)).label == "none");
  CHECK(Reader().ClassifyGlyph(ToView(crop({0, 0, 1, 1}))).label == "none");
  Write(crop, "K", {2, 45}, 40, kWhite);
  CHECK(Reader().ClassifyGlyph(ToView(crop)).label == "none");
}

TEST_CASE("a number is read with each of the eight arrows") {
  for (size_t i = 0; i < 8; ++i) CHECK(Read(Plate(30, i)) == Captions{"254 -> " + kClockwise[i]});
}

TEST_CASE("a direction is the same at every quarter turn of the camera") {
  cv::Mat frame = Plate(30, 4);
  for (int turn = 1; turn < 4; ++turn) {
    cv::rotate(frame.clone(), frame, cv::ROTATE_90_CLOCKWISE);
    CHECK_MESSAGE(Read(frame) == Captions{"254 -> left"}, turn);
  }
}

TEST_CASE("a negative number is never given without its minus") {
  for (const std::string number : {"-1", "-2", "-3"}) {
    cv::Mat frame = Wall();
    cv::rectangle(frame, {150, 180, 340, 120}, kNavy, cv::FILLED);
    Write(frame, number, {170, 268}, 52, kWhite);
    Arrow(frame, {420, 240}, 70, 0, kWhite);
    for (const Sign& sign : Reader().Read(ToView(frame)))
      CHECK_MESSAGE((sign.text.empty() || sign.text == number), number);
  }
}

TEST_CASE("an arrow that is not lit points nowhere") {
  cv::Mat frame = Wall();
  cv::rectangle(frame, {140, 190, 360, 100}, kWhite, cv::FILLED);
  const cv::Scalar red(20, 20, 230);
  Write(frame, "EXIT", {240, 265}, 50, red);
  Arrow(frame, {185, 240}, 50, 4, red);
  Arrow(frame, {455, 240}, 50, 0, cv::Scalar::all(205));
  CHECK(Read(frame) == Captions{"exit \"EXIT\" -> left"});
}

TEST_CASE("mirrored words give no direction, even if each letter is its own image") {
  cv::Mat frame = Wall();
  cv::rectangle(frame, {140, 200, 360, 80}, kNavy, cv::FILLED);
  Write(frame, "WAY OUT", {160, 257}, 34, kWhite);
  Arrow(frame, {440, 240}, 44, 0, kWhite);
  CHECK(Read(frame) == Captions{"exit \"WAY OUT\" -> right"});
  cv::flip(frame, frame, 1);
  for (const Sign& sign : Reader().Read(ToView(frame))) CHECK(sign.direction.empty());
}

TEST_CASE("a sign that may point is no evidence as an object either") {
  CHECK(ToObject(Sign{.label = "toilet", .confidence = 0.5}).score == 0.5);
  CHECK(ToObject(Sign{.label = "toilet", .may_point = true}).score == 0);
}

TEST_CASE("a number is read from 12 pixels to a close-up, in either polarity") {
  for (const int height : {12, 15, 20, 45, 100}) {
    CAPTURE(height);
    CHECK(Read(Plate(height, 4)) == Captions{"254 -> left"});
    CHECK(Read(Plate(height, 4, kNavy, kWhite)) == Captions{"254 -> left"});
  }
}

TEST_CASE("a number is read when tilted, in glare, and in the dark") {
  const cv::Mat frame = Plate(30, 0);
  cv::Mat glare = cv::Mat::zeros(frame.size(), CV_8UC3);
  cv::circle(glare, {90, 170}, 40, cv::Scalar::all(150), cv::FILLED);
  cv::blur(glare, glare, {41, 41});
  CHECK(Read(Sloped(frame, 0.25)) == Captions{"254 -> right"});
  CHECK(Read(frame + glare) == Captions{"254 -> right"});
  CHECK(Read(frame / 5) == Captions{"254 -> right"});
}

TEST_CASE("a digit that touches the plate's edge is not dropped from its number") {
  cv::Mat frame = Plate(30, 0);
  cv::rectangle(frame, {0, 100, 81, 200}, kWhite, cv::FILLED);
  CHECK(Read(frame) == Captions{"254 -> right"});
}

TEST_CASE("a close-up that the frame cuts is not read as a shorter word") {
  cv::Mat frame(300, 1000, CV_8UC3, kNavy);
  Write(frame, "WOMEN", {120, 200}, 140, kWhite);
  CHECK(Read(frame) == Captions{"women_toilet \"WOMEN\""});
  const int start_of_men =
      116 + cv::getTextSize("WO", cv::FONT_HERSHEY_SIMPLEX, 140 / 22.0, 15, nullptr).width;
  CHECK(Read(frame.colRange(start_of_men, 1000).clone()) == Captions{"(unread)"});
}

TEST_CASE("boxes are in the frame's own pixels, however large it is") {
  const auto signs = Reader().Read(ToView(Resize(Plate(30, 0), {3200, 2400})));
  REQUIRE(signs.size() == 1);
  CHECK(Overlap(ToRect(signs[0].box), {5 * 78, 5 * 165, 5 * 76, 5 * 31}) > 0.7);
  CHECK(signs[0].bearing == "left");
}

TEST_CASE("noise, blanks and slivers hold no sign, and words no number") {
  cv::Mat frame = Wall();
  CHECK(Read(frame).empty());
  for (const cv::Size size : {cv::Size(1, 1), cv::Size(5000, 1), cv::Size(15, 900)}) {
    CHECK(Read(Resize(frame, size)).empty());
  }
  Write(frame, "BIOLOGY SCHOOL", {40, 200}, 34, kNavy);
  for (const Sign& sign : Reader().Read(ToView(frame))) CHECK(sign.label == "words");
  cv::RNG(1).fill(frame, cv::RNG::UNIFORM, 0, 256);
  CHECK(Read(frame).empty());
}

TEST_CASE("an exit's arrow is read against its plate, not against the frame") {
  CHECK(Read(ExitSign(0)) == Captions{"exit -> right"});
  CHECK(Read(ExitSign(7)) == Captions{"exit -> up_right"});
  for (const double slope : {-0.6, -0.4, 0.6, 0.7}) {
    CAPTURE(slope);
    CHECK(Read(Sloped(ExitSign(0), slope)) == Captions{"exit -> right"});
    CHECK(Read(Sloped(ExitSign(6), slope)) == Captions{"exit -> up"});
  }
}

TEST_CASE("an exit that is too steep to join to its arrow is not taken to be here") {
  const auto signs = Reader().Read(ToView(Sloped(ExitSign(0), -0.7)));
  REQUIRE_FALSE(signs.empty());
  CHECK(signs[0].label == "exit");
  for (const Sign& sign : signs) CHECK((sign.direction == "right" || sign.may_point));
}

}  // namespace
}  // namespace placegraph::signs
