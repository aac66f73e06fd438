#include "engine/perception/signs/item_reader.hpp"

#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/names/languages.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/sign_query.hpp"

namespace placegraph::signs {
namespace {

// These bound the time, however large the frame.
constexpr int kLongestSide = 2048, kFinderSide = 1024, kFastFinderSide = 640;
constexpr size_t kMaxFastLargeLines = 3, kMaxFlippedLines = 4;
// The lines that the large reader gets, in their own heights. Only a page of prose has more.
constexpr double kMaxLargeLength = 300;
// A reader is taken at its word from here on.
constexpr double kSureReading = 0.9;

double Contrast(const cv::Mat& image, const Patch& patch) {
  cv::Scalar mean, deviation;
  cv::meanStdDev(patch.Cut(image, {32, 16}), mean, deviation);
  return cv::norm(deviation);
}

// Arabic has no line along its top or its foot, so the finder may cut strokes and letters off it.
// It is read again with room round it, and the two must agree unless that reading is sure.
Reading ReadWithRoom(const cv::Mat& image, const LineReader& small, Patch patch,
                     const Reading& close) {
  patch.width += 2 * patch.height;
  patch.height *= 1.3;
  Reading roomy = small.Read(image, patch);
  if (roomy.text == close.text) return close;
  if (roomy.least < kSureReading || !roomy.has_arabic) roomy.text = kUnread;
  return roomy;
}

Item ReadLine(const cv::Mat& image, const LineReader& small, const Mark& mark) {
  if (mark.is_stacked) return {mark, std::string(kUnread)};
  Reading reading = small.Read(image, mark.patch);
  if (reading.has_arabic) reading = ReadWithRoom(image, small, mark.patch, reading);
  Item line = {mark, reading.text};
  line.confidence = line.second_confidence = reading.confidence;
  line.foreign = reading.foreign;
  line.has_han = reading.has_han;
  line.upside_down = reading.upside_down;
  line.mirrored = reading.mirrored;
  line.needs_large_reader =
      !reading.text.empty() && (reading.has_han || reading.least < kSureReading) &&
      std::max({reading.foreign, reading.upside_down, reading.mirrored}) < kSureReading;
  return line;
}

// A line that reads badly as it stands, and well when it is turned over, is turned over.
void TryFlips(const cv::Mat& image, const LineReader& reader, Item& line) {
  const double doubt = 1 - Legibility(line.says, line.confidence);
  bool has_letters_in_mirror = false;
  for (const Flip flip : {Flip::kBoth, Flip::kHorizontal, Flip::kVertical}) {
    const Reading reading = reader.Read(image, line.patch, flip);
    double& chance = flip == Flip::kBoth ? line.upside_down : line.mirrored;
    chance = std::max(chance, doubt * Legibility(reading.text, reading.confidence));
    if (flip != Flip::kBoth && !HasUnread(reading.text)) has_letters_in_mirror = true;
  }
  // A script that the reader never saw may look mirrored, but then it does so either way round.
  if (!has_letters_in_mirror) line.mirrored = 0;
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
  if (has_han && line.confidence < kSureReading) TryFlips(image, large, line);
}

// In a mirror "WAY OUT" is "TUO YAW", and "出口" is "口出". No letter shows it.
bool IsKnownOnlyInMirror(const std::string& text) {
  const auto is_known = [](const std::string& words) {
    return !ParseWriting(words).label.empty() || !NamedDestination(words).empty();
  };
  const auto may_be_symmetric = [](unsigned char byte) {
    return byte > 127 ||
           std::string_view("AHIMOTUVWXY ").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  return std::ranges::all_of(text, may_be_symmetric) && !is_known(text) && is_known(Reversed(text));
}

}  // namespace

ItemReader::ItemReader(const Runtime& runtime)
    : finder_(runtime),
      pictograms_(runtime, NetworkSize::kLarge),
      screen_(runtime, NetworkSize::kSmall),
      small_reader_(LineReader::Builtin(runtime)) {}

std::vector<Item> ItemReader::ReadMarks(const cv::Mat& image, const std::vector<Mark>& marks,
                                        const ShapeNetworks& networks) const {
  std::vector<Item> items;
  size_t flipped = 0;
  for (const Mark& mark : marks) {
    if (mark.kind == Mark::Kind::kText) {
      Item& line = items.emplace_back(ReadLine(image, small_reader_, mark));
      const bool is_doubted = HasUnread(line.says) || line.confidence < kSureReading;
      if (is_doubted && !line.says.empty() && !mark.is_stacked && flipped++ < kMaxFlippedLines)
        TryFlips(image, small_reader_, line);
    } else {
      AddShapes(image, mark, networks, items);
    }
  }
  return items;
}

Candidates ItemReader::Read(const cv::Mat& frame, const Effort& effort,
                            const CropClassifier* own) const {
  const int longer = std::max(frame.cols, frame.rows);
  const double scale = std::min(1.0, 1.0 * kLongestSide / longer);
  const auto find = [&](const cv::Mat& turned) {
    // A turned frame is larger, and is looked at as finely.
    const double growth = std::max(turned.cols, turned.rows) / (longer * scale);
    return finder_.Find(turned, cvRound((effort.is_fast ? kFastFinderSide : kFinderSide) * growth));
  };
  const auto read = [&](const cv::Mat& turned, const std::vector<Mark>& marks) {
    return ReadMarks(turned, marks, {pictograms_, effort.is_fast ? &screen_ : nullptr, own});
  };
  Candidates found = ReadUpright(frame, scale, {find, read});

  size_t large_lines = effort.is_fast ? kMaxFastLargeLines : found.items.size();
  double large_length = 0;
  for (Item& item : found.items) {
    item.contrast = Contrast(found.image, item.patch);
    if (!item.is_text()) continue;
    if (effort.large_reader && item.needs_large_reader && large_lines > 0 &&
        large_length < kMaxLargeLength) {
      --large_lines;
      large_length += item.patch.width / item.patch.height;
      ReadAgain(found.image, *effort.large_reader, item);
    }
    item.writing = ParseWriting(item.says);
    // A known word is known only the right way round.
    if (!item.writing.label.empty()) item.mirrored = item.upside_down = 0;
    if (IsKnownOnlyInMirror(item.says)) item.mirrored = 1;
  }
  return found;
}

}  // namespace placegraph::signs
