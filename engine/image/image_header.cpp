#include "engine/image/image_header.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <vector>

#include "engine/image/heif.hpp"
#include "graph/base/bytes.hpp"
#include "graph/base/fail.hpp"

namespace placegraph {
namespace {

using namespace std::string_view_literals;

std::string_view Bytes(std::string_view file, size_t at, size_t size) {
  if (at > file.size() || size > file.size() - at) Fail(kBadInput, "the image is cut short");
  return file.substr(at, size);
}

int64_t Big(std::string_view file, size_t at, size_t size) {
  return DecodeUnsigned(Bytes(file, at, size), /*is_big_endian=*/true);
}
int64_t Little(std::string_view file, size_t at, size_t size) {
  return DecodeUnsigned(Bytes(file, at, size), /*is_big_endian=*/false);
}

constexpr int kOrientationTag = 274;

int64_t TiffNumber(std::string_view tiff, size_t at, size_t size) {
  return DecodeUnsigned(Bytes(tiff, at, size), /*is_big_endian=*/tiff.starts_with('M'));
}

// Where the first directory's entries for a tag start.
std::vector<size_t> TiffEntries(std::string_view tiff, int tag) {
  const int64_t directory = TiffNumber(tiff, 4, 4);
  std::vector<size_t> entries;
  for (int64_t i = 0; i < TiffNumber(tiff, directory, 2); ++i) {
    const size_t entry = directory + 2 + 12 * i;
    if (TiffNumber(tiff, entry, 2) == tag) entries.push_back(entry);
  }
  return entries;
}

size_t TiffValueSize(std::string_view tiff, size_t entry) {
  constexpr int kShortType = 3;
  return TiffNumber(tiff, entry + 2, 2) == kShortType ? 2 : 4;
}

// The largest value of a tag in the first directory, or 0.
int64_t TiffTag(std::string_view tiff, int tag) {
  int64_t value = 0;
  for (const size_t entry : TiffEntries(tiff, tag)) {
    value = std::max(value, TiffNumber(tiff, entry + 8, TiffValueSize(tiff, entry)));
  }
  return value;
}

constexpr std::string_view kExif = "Exif\0\0"sv;

// Editors often leave broken EXIF data in a good picture.
int64_t Orientation(std::string_view exif) try {
  return TiffTag(exif.substr(exif.starts_with(kExif) ? kExif.size() : 0), kOrientationTag);
} catch (const Error&) {
  return 1;
}

// Walks the segments to the end marker. Their lengths carry it over the thumbnail in the EXIF data.
ImageHeader Jpeg(std::string_view file) {
  ImageHeader header;
  bool has_scan = false;
  for (size_t at = 2;;) {
    const size_t start = std::min(file.find('\xff', at), file.size());
    at = std::min(file.find_first_not_of('\xff', start), file.size());
    const int marker = at < file.size() ? static_cast<uint8_t>(file[at++]) : -1;
    if (marker == 0xd9) return header;
    if (marker == 0 || (marker >= 0xd0 && marker <= 0xd7)) continue;
    // After a scan come only tables and scans. Anything else is a maker's trailer, or a cut.
    const bool may_follow_scan =
        marker == 0xc4 || marker == 0xda || marker == 0xdb || marker == 0xdd || marker == 0xfe;
    if (has_scan &&
        !(may_follow_scan && at + 2 <= file.size() && at + Big(file, at, 2) <= file.size())) {
      header.unmarked_end = start;
      return header;
    }
    if (marker == 0x01 || marker == 0xd8) continue;
    has_scan = has_scan || marker == 0xda;
    const bool starts_frame = marker >> 4 == 0xc && marker != 0xc4 && marker != 0xcc;
    if (starts_frame && header.width == 0) {
      header.height = Big(file, at + 3, 2);
      header.width = Big(file, at + 5, 2);
    }
    const std::string_view segment = Bytes(file, at, std::max<int64_t>(Big(file, at, 2), 2));
    if (marker == 0xe1 && header.width == 0 && segment.substr(2).starts_with(kExif)) {
      header.orientation = Orientation(segment.substr(2));
    }
    at += segment.size();
  }
}

ImageHeader Png(std::string_view file) {
  ImageHeader header = {Big(file, 16, 4), Big(file, 20, 4)};
  for (size_t at = 8;; at += 12 + Big(file, at, 4)) {
    const std::string_view chunk = Bytes(file, at + 4, 8).substr(0, 4);
    if (chunk == "IEND") return header;
    if (chunk == "eXIf") header.orientation = Orientation(Bytes(file, at + 8, Big(file, at, 4)));
  }
}

ImageHeader Webp(std::string_view file) {
  Bytes(file, 8, Little(file, 4, 4));
  const std::string_view kind = Bytes(file, 12, 4);
  if (kind == "VP8X") {
    ImageHeader header = {Little(file, 24, 3) + 1, Little(file, 27, 3) + 1};
    for (size_t at = 12; at + 8 < file.size(); at += 8 + (Little(file, at + 4, 4) + 1) / 2 * 2) {
      if (file.substr(at, 4) == "EXIF") header.orientation = Orientation(file.substr(at + 8));
    }
    return header;
  }
  if (kind != "VP8L") return {Little(file, 26, 2) & 0x3fff, Little(file, 28, 2) & 0x3fff};
  const int64_t sides = Little(file, 21, 4);
  return {(sides & 0x3fff) + 1, (sides >> 14 & 0x3fff) + 1};
}

ImageHeader Tiff(std::string_view file) {
  return {TiffTag(file, 256), TiffTag(file, 257), TiffTag(file, kOrientationTag)};
}

ImageHeader Bmp(std::string_view file) {
  Bytes(file, 0, Little(file, 2, 4));
  if (Little(file, 14, 4) == 12) return {Little(file, 18, 2), Little(file, 20, 2)};
  // A negative height means that the rows run downwards.
  ImageHeader header = {Little(file, 18, 4),
                        std::abs(int64_t{static_cast<int32_t>(Little(file, 22, 4))})};
  // Only a header of 56 bytes or more has a mask for alpha.
  header.is_opaque = Little(file, 14, 4) < 56 || Little(file, 66, 4) == 0;
  return header;
}

ImageHeader Pnm(std::string_view file) {
  std::istringstream text{std::string(file.substr(2, 4096))};
  const auto number = [&] {
    for (std::string comment; (text >> std::ws).peek() == '#';) std::getline(text, comment);
    int value = 0;
    if (!(text >> value) || value > 1 << 24) Fail(kBadInput, "the image is damaged");
    return value;
  };
  const ImageHeader header = {number(), number()};
  if (file[1] == '5' || file[1] == '6') {
    const int pixel_bytes = (file[1] == '6' ? 3 : 1) * (number() > 255 ? 2 : 1);
    Bytes(file, 3 + text.tellg(), header.width * header.height * pixel_bytes);
  }
  return header;
}

using Reader = ImageHeader (*)(std::string_view);

Reader ReaderFor(std::string_view start) {
  if (start.starts_with("\xff\xd8\xff")) return Jpeg;
  if (start.starts_with("\x89PNG")) return Png;
  if (start.size() < 12) return nullptr;
  if (start.starts_with("RIFF") && start.substr(8, 4) == "WEBP") return Webp;
  if (start.starts_with("II*\0"sv) || start.starts_with("MM\0*"sv)) return Tiff;
  if (start.starts_with("BM")) return Bmp;
  if (start[0] == 'P' && start[1] >= '1' && start[1] <= '6') return Pnm;
  return nullptr;
}

}  // namespace

bool StartsImage(std::string_view start) { return ReaderFor(start) != nullptr || IsHeif(start); }

ImageHeader ReadImageHeader(std::string_view file) {
  if (const Reader read = ReaderFor(file)) return read(file);
  Fail(kBadInput, "not a JPEG, PNG, HEIC, WebP, TIFF, BMP or PNM image");
}

void ResetTiffOrientation(std::string& file) {
  if (ReaderFor(file) != Tiff) return;
  for (const size_t entry : TiffEntries(file, kOrientationTag)) {
    std::string one(Bytes(file, entry + 8, TiffValueSize(file, entry)).size(), '\0');
    (file.starts_with('M') ? one.back() : one.front()) = 1;
    file.replace(entry + 8, one.size(), one);
  }
}

}  // namespace placegraph
