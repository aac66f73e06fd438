#include "engine/signs/image_header.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <string>

#include "graph/fail.hpp"

namespace placegraph::signs {
namespace {

using namespace std::string_view_literals;

[[noreturn]] void FailCutShort() { Fail(kBadInput, "the image is cut short"); }

std::string_view Bytes(std::string_view file, size_t at, size_t size) {
  if (at > file.size() || size > file.size() - at) FailCutShort();
  return file.substr(at, size);
}

int64_t Number(std::string_view file, size_t at, size_t size, bool big_endian) {
  const std::string_view bytes = Bytes(file, at, size);
  int64_t number = 0;
  for (size_t i = 0; i < size; ++i) {
    number = number << 8 | static_cast<uint8_t>(bytes[big_endian ? i : size - 1 - i]);
  }
  return number;
}
int64_t Big(std::string_view file, size_t at, size_t size) { return Number(file, at, size, true); }
int64_t Little(std::string_view file, size_t at, size_t size) {
  return Number(file, at, size, false);
}

// Walks the segments to the end marker. Their lengths carry it over the thumbnail in the EXIF data.
ImageHeader Jpeg(std::string_view file) {
  ImageHeader header = {.has_exif = true};
  for (size_t at = 2;;) {
    at = file.find_first_not_of('\xff', file.find('\xff', at));
    const int64_t marker = Big(file, at++, 1);
    if (marker == 0xd9) return header;
    const bool stands_alone = marker <= 0x01 || (marker >= 0xd0 && marker <= 0xd8);
    if (stands_alone) continue;
    const bool starts_frame = marker >> 4 == 0xc && marker != 0xc4 && marker != 0xcc;
    if (starts_frame && header.width == 0) {
      header.height = Big(file, at + 3, 2);
      header.width = Big(file, at + 5, 2);
    }
    at += Big(file, at, 2);
  }
}

ImageHeader Png(std::string_view file) {
  ImageHeader header = {Big(file, 16, 4), Big(file, 20, 4)};
  for (size_t at = 8;; at += 12 + Big(file, at, 4)) {
    const std::string_view chunk = Bytes(file, at + 4, 8).substr(0, 4);
    if (chunk == "IEND") return header;
    const bool has_alpha = (Big(file, 25, 1) & 4) != 0;
    if (chunk == "eXIf" && !has_alpha) header.has_exif = true;
  }
}

ImageHeader Webp(std::string_view file) {
  Bytes(file, 8, Little(file, 4, 4));
  const std::string_view kind = Bytes(file, 12, 4);
  if (kind == "VP8X") return {Little(file, 24, 3) + 1, Little(file, 27, 3) + 1};
  if (kind != "VP8L") return {Little(file, 26, 2) & 0x3fff, Little(file, 28, 2) & 0x3fff};
  const int64_t sides = Little(file, 21, 4);
  return {(sides & 0x3fff) + 1, (sides >> 14 & 0x3fff) + 1};
}

ImageHeader Tiff(std::string_view file) {
  const auto number = [&](size_t at, size_t size) {
    return Number(file, at, size, file[0] == 'M');
  };
  constexpr int kWidthTag = 256, kHeightTag = 257, kShortType = 3;
  ImageHeader header;
  const int64_t directory = number(4, 4);
  for (int64_t i = 0; i < number(directory, 2); ++i) {
    const size_t entry = directory + 2 + 12 * i;
    const int64_t value = number(entry + 8, number(entry + 2, 2) == kShortType ? 2 : 4);
    if (number(entry, 2) == kWidthTag) header.width = std::max(header.width, value);
    if (number(entry, 2) == kHeightTag) header.height = std::max(header.height, value);
  }
  return header;
}

ImageHeader Bmp(std::string_view file) {
  Bytes(file, 0, Little(file, 2, 4));
  if (Little(file, 14, 4) == 12) return {Little(file, 18, 2), Little(file, 20, 2)};
  // A negative height means that the rows run downwards.
  return {Little(file, 18, 4), std::abs(int64_t{static_cast<int32_t>(Little(file, 22, 4))})};
}

ImageHeader Pnm(std::string_view file) {
  std::istringstream text{std::string(file.substr(2, 4096))};
  ImageHeader header;
  for (int64_t* side : {&header.width, &header.height}) {
    for (std::string comment; (text >> std::ws).peek() == '#';) std::getline(text, comment);
    if (!(text >> *side)) Fail(kBadInput, "the image is damaged");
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

bool IsImage(std::string_view start) { return ReaderFor(start) != nullptr; }

ImageHeader ReadImageHeader(std::string_view file) {
  if (const Reader read = ReaderFor(file)) return read(file);
  Fail(kBadInput, "not a JPEG, PNG, WebP, TIFF, BMP or PNM image");
}

}  // namespace placegraph::signs
