#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "graph/base/fail.hpp"

namespace placegraph {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

// An unsigned integer of up to eight bytes.
inline uint64_t DecodeUnsigned(std::string_view bytes, bool is_big_endian) {
  uint64_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i)
    value = value << 8 | static_cast<uint8_t>(bytes[is_big_endian ? i : bytes.size() - 1 - i]);
  return value;
}

// The encoding of packs and of the store's values; graph/store/README.md describes it.
class ByteWriter {
 public:
  void Number(uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
    bytes_ += static_cast<char>(value);
  }

  template <typename Value>
  void Fixed(Value value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  void Text(std::string_view text) {
    Number(text.size());
    bytes_ += text;
  }

  template <typename Allocator>
  void Floats(const std::vector<float, Allocator>& values) {
    Text({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)});
  }

  const std::string& bytes() const& { return bytes_; }
  std::string bytes() && { return std::move(bytes_); }

 private:
  std::string bytes_;
};

// Reads what ByteWriter wrote. Throws kDamaged rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  static void Expect(bool condition) {
    if (!condition) Fail(kDamaged, "its contents are damaged");
  }

  uint64_t Number(uint64_t max = UINT64_MAX) {
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      Expect(shift < 64);
      const auto byte = static_cast<uint8_t>(Take(1)[0]);
      value |= static_cast<uint64_t>(byte & 0x7f) << shift;
      if (byte < 0x80) break;
    }
    Expect(value <= max);
    return value;
  }

  // The length of a list. Each item takes a byte or more, which bounds what a caller allocates.
  size_t Length(uint64_t max = UINT64_MAX) {
    const uint64_t length = Number(max);
    Expect(length <= rest_.size());
    return length;
  }

  template <typename Value>
  Value Fixed() {
    Value value;
    std::memcpy(&value, Take(sizeof value).data(), sizeof value);
    return value;
  }

  std::string_view Text(uint64_t max = UINT64_MAX) { return Take(Length(max)); }

  template <typename Allocator>
  void Floats(std::vector<float, Allocator>& values, size_t expected) {
    const std::string_view bytes = Text();
    Expect(bytes.size() == expected * sizeof(float));
    values.resize(expected);
    if (expected > 0) std::memcpy(values.data(), bytes.data(), bytes.size());
  }

  std::string_view rest() const { return rest_; }

 private:
  std::string_view Take(size_t size) {
    Expect(size <= rest_.size());
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace placegraph
