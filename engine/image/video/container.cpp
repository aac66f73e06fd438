#include "engine/image/video/container.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <optional>
#include <string>

#include "graph/base/bytes.hpp"

namespace placegraph::video {
namespace {

using namespace std::string_view_literals;

// A file, read a few bytes at a time. Past its end there are zeros.
class File {
 public:
  explicit File(const std::filesystem::path& path) {
    std::error_code error;
    const uint64_t size = std::filesystem::file_size(path, error);
    if (error) return;
    size_ = size;
    stream_.open(path, std::ios::binary);
  }

  uint64_t size() const { return size_; }
  bool Contains(uint64_t at, uint64_t count) const { return at <= size_ && count <= size_ - at; }

  std::string Text(uint64_t at, size_t count) {
    std::string text(count, '\0');
    stream_.clear();
    if (at < size_) stream_.seekg(at).read(text.data(), count);
    return text;
  }

  uint64_t Big(uint64_t at, size_t count) { return DecodeUnsigned(Text(at, count), true); }
  uint64_t Little(uint64_t at, size_t count) { return DecodeUnsigned(Text(at, count), false); }

 private:
  std::ifstream stream_;
  uint64_t size_ = 0;
};

bool Mp4LacksPackets(File& file) {
  for (uint64_t at = 0; file.Contains(at, 8);) {
    const std::string type = file.Text(at + 4, 4);
    const uint64_t size = file.Big(at, 4) == 1 ? file.Big(at + 8, 8) : file.Big(at, 4);
    if (size < 8) return false;  // It runs to the end.
    const bool is_whole = file.Contains(at, size);
    if (!is_whole && type != "moov") return type == "mdat" || type == "moof" || type == "trak";
    at += is_whole ? size : 8;
  }
  return false;
}

bool AviLacksPackets(File& file) {
  constexpr uint64_t kUnknownSize = UINT32_MAX;  // As written to a pipe.
  for (uint64_t at = 0; file.Contains(at, 4);) {
    const std::string type = file.Text(at, 4);
    const uint64_t size = file.Little(at + 4, 4);
    if (type == "RIFF" || (type == "LIST" && size == kUnknownSize)) {
      at += 12;
    } else if (file.Contains(at + 8, size) && type[0] != '\0') {
      at += 8 + size + size % 2;
    } else {
      return type == "LIST" || type.ends_with("dc") || type.ends_with("db") || type.ends_with("wb");
    }
  }
  return false;
}

bool AsfLacksPackets(File& file) {
  const uint64_t data = file.Little(16, 8);
  return file.size() > 0 && !file.Contains(data, file.Little(data + 16, 8));
}

bool FlvLacksPackets(File& file) {
  const std::string start = file.Text(0, 4096);
  constexpr std::string_view kSizeKey = "\0\10filesize\0"sv;
  if (const size_t key = start.find(kSizeKey); key != std::string::npos) {
    const auto stated = std::bit_cast<double>(file.Big(key + kSizeKey.size(), 8));
    constexpr int kTrailerBytes = 24;
    if (stated > 0) return stated > static_cast<double>(file.size() + kTrailerBytes);
  }
  constexpr uint64_t kAudio = 8, kVideo = 9, kScript = 18;
  for (uint64_t at = file.Big(5, 4) + 4; at < file.size();) {
    const uint64_t type = file.Big(at, 1), size = 11 + file.Big(at + 1, 3);
    if (type != kAudio && type != kVideo && type != kScript) return false;
    if (!file.Contains(at, size)) return true;
    at += size + 4;
  }
  return false;
}

bool OggLacksPackets(File& file) {
  constexpr uint64_t kHeaderBytes = 27;
  for (uint64_t at = 0; file.Text(at, 4) == "OggS";) {
    const uint64_t segments = file.Big(at + kHeaderBytes - 1, 1);
    uint64_t size = kHeaderBytes + segments;
    for (const uint8_t length : file.Text(at + kHeaderBytes, segments)) size += length;
    if (!file.Contains(at, size)) return true;
    at += size;
  }
  return false;
}

bool TransportStreamLacksPackets(File& file) {
  constexpr uint64_t kPacketBytes = 188, kSync = 0x47;
  for (const uint64_t step : {188, 192, 204}) {
    const uint64_t first = step == 192 ? 4 : 0;  // A camcorder puts a time before each packet.
    const auto is_packet = [&](uint64_t n) { return file.Big(first + n * step, 1) == kSync; };
    if (!is_packet(0) || !is_packet(1) || !is_packet(2)) continue;
    const uint64_t last = (file.size() - first - 1) / step;
    return is_packet(last) && !file.Contains(first + last * step, kPacketBytes);
  }
  return false;
}

bool ProgramStreamLacksPackets(File& file) {
  constexpr uint64_t kEnd = 0xb9, kPack = 0xba;
  for (uint64_t at = 0; file.Big(at, 3) == 1 && file.Big(at + 3, 1) > kEnd;) {
    uint64_t size = 6 + file.Big(at + 4, 2);
    if (file.Big(at + 3, 1) == kPack) {
      const bool is_mpeg2 = file.Big(at + 4, 1) >> 6 == 1;
      size = is_mpeg2 ? 14 + file.Big(at + 13, 1) % 8 : 12;
    }
    if (!file.Contains(at, size)) return file.Big(at + 3, 1) != 0xbe;  // Padding.
    at += size;
  }
  return false;
}

bool GifLacksPackets(File& file) {
  const auto palette_bytes = [&](uint64_t flags_at) {
    const uint64_t flags = file.Big(flags_at, 1);
    return flags >= 0x80 ? uint64_t{6} << flags % 8 : 0;
  };
  for (uint64_t at = 13 + palette_bytes(10); at < file.size();) {
    const char kind = file.Text(at, 1)[0];
    if (kind != '!' && kind != ',') return false;
    at += kind == '!' ? 2 : 11 + palette_bytes(at + 9);
    while (const uint64_t size = file.Big(at, 1)) at += 1 + size;
    ++at;
    // An extension describes the image that follows it.
    if (at > file.size() || (kind == '!' && at == file.size())) return true;
  }
  return false;
}

bool JpegsLackPackets(File& file) {
  const uint64_t count = std::min<uint64_t>(file.size(), 16 << 20);
  const std::string tail = file.Text(file.size() - count, count);
  const size_t last_image = tail.rfind("\xff\xd8\xff");
  return last_image != std::string::npos && tail.find("\xff\xd9", last_image) == std::string::npos;
}

enum MatroskaId : uint32_t {
  kSegment = 0x18538067,
  kCluster = 0x1f43b675,
  kCues = 0x1c53bb6b,
  kTracks = 0x1654ae6b,
  kTrackEntry = 0xae,
  kVideo = 0xe0,
  kProjection = 0x7670,
  kProjectionType = 0x7671,
  kYaw = 0x7673,
  kRoll = 0x7675,
  kBlockGroup = 0xa0,
  kSimpleBlock = 0xa3,
};

struct Element {
  uint64_t id = 0;  // 0 where there is no element.
  uint64_t start = 0;
  std::optional<uint64_t> size;  // A live recording does not know it.

  uint64_t end() const { return start + size.value_or(0); }
};

Element ReadElement(File& file, uint64_t at) {
  const auto width_at = [&](uint64_t first) {
    return 1 + std::countl_zero(static_cast<uint8_t>(file.Big(first, 1)));
  };
  const int id_width = width_at(at), size_width = std::min(width_at(at + id_width), 8);
  if (id_width > 4) return {};
  const uint64_t unknown = (uint64_t{1} << 7 * size_width) - 1;
  const uint64_t size = file.Big(at + id_width, size_width) & unknown;
  return {file.Big(at, id_width), at + id_width + size_width,
          size == unknown ? std::nullopt : std::optional(size)};
}

bool MatroskaLacksPackets(File& file) {
  std::optional<uint64_t> stated_end;
  bool has_clusters = false;
  for (uint64_t at = 0; at < stated_end.value_or(file.size());) {
    const Element element = ReadElement(file, at);
    if (element.id == 0) return stated_end.has_value();
    if (element.id == kCues && has_clusters && !file.Contains(element.end(), 1)) return false;
    const bool has_packets =
        element.id == kCluster || element.id == kSimpleBlock || element.id == kBlockGroup;
    has_clusters |= has_packets;
    if (element.id == kSegment) {
      if (element.size > 0) stated_end = element.end();
      at = element.start;
    } else if (element.end() > file.size()) {
      return has_packets || element.end() < stated_end;
    } else {
      at = element.end();
    }
  }
  return false;
}

// The child with this id that has `skip` others before it. Headers come before the clusters.
Element Child(File& file, const Element& parent, MatroskaId id, int skip = 0) {
  if (parent.id == 0) return {};
  for (uint64_t at = parent.start; !parent.size || at < parent.end();) {
    const Element child = ReadElement(file, at);
    if (child.id == 0 || child.id == kCluster) break;
    if (child.id == id && skip-- == 0) return child;
    at = child.end();
  }
  return {};
}

double Angle(File& file, const Element& element) {
  double angle = 0;
  if (element.size == 4) angle = std::bit_cast<float, uint32_t>(file.Big(element.start, 4));
  if (element.size == 8) angle = std::bit_cast<double>(file.Big(element.start, 8));
  return std::isfinite(angle) ? angle : 0;
}

}  // namespace

bool LacksPackets(const std::filesystem::path& path, std::string_view format) {
  File file(path);
  if (format.starts_with("mov")) return Mp4LacksPackets(file);
  if (format.starts_with("matroska")) return MatroskaLacksPackets(file);
  if (format == "avi") return AviLacksPackets(file);
  if (format == "asf") return AsfLacksPackets(file);
  if (format.ends_with("flv")) return FlvLacksPackets(file);
  if (format == "ogg") return OggLacksPackets(file);
  if (format == "mpegts") return TransportStreamLacksPackets(file);
  if (format == "mpeg") return ProgramStreamLacksPackets(file);
  if (format.starts_with("gif")) return GifLacksPackets(file);
  return format.find("jpeg") != std::string_view::npos && JpegsLackPackets(file);
}

Pose ReadMatroskaPose(const std::filesystem::path& path, int track) {
  File file(path);
  const Element segment = ReadElement(file, ReadElement(file, 0).end());
  const Element entry = Child(file, Child(file, segment, kTracks), kTrackEntry, track);
  const Element projection = Child(file, Child(file, entry, kVideo), kProjection);
  const Element type = Child(file, projection, kProjectionType);
  const bool is_flat = file.Big(type.start, std::min<uint64_t>(type.size.value_or(0), 8)) == 0;
  if (!is_flat) return {};
  return {Angle(file, Child(file, projection, kYaw)), Angle(file, Child(file, projection, kRoll))};
}

}  // namespace placegraph::video
