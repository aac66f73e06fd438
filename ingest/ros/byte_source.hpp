#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

// A bag's bytes, in order and a little at a time. Every call throws kBadInput if they end too soon.
namespace placegraph::ros {

// Old detectors put a picture in each detection.
inline constexpr size_t kMaxMessageBytes = size_t{256} << 20;

[[noreturn]] void FailTruncated();

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Fewer than `size` only at the end.
  virtual size_t ReadSome(char* bytes, size_t size) = 0;
  virtual void Skip(uint64_t size);

  // Also throws past kMaxMessageBytes.
  std::string Read(uint64_t size);

  // Nothing if the bytes have ended before it.
  template <typename Number>
  std::optional<Number> Next() {
    Number number;
    const size_t size = ReadSome(reinterpret_cast<char*>(&number), sizeof number);
    if (size == 0) return std::nullopt;
    if (size != sizeof number) FailTruncated();
    return number;
  }

  template <typename Number>
  Number Take() {
    const std::optional<Number> number = Next<Number>();
    if (!number) FailTruncated();
    return *number;
  }

  // After its length in four bytes.
  std::string Text() { return Read(Take<uint32_t>()); }
};

class FileSource : public ByteSource {
 public:
  explicit FileSource(const std::filesystem::path& path);

  size_t ReadSome(char* bytes, size_t size) override;
  void Skip(uint64_t size) override;
  void Seek(uint64_t position);
  uint64_t size() const { return size_; }

 private:
  std::ifstream file_;
  uint64_t size_, position_ = 0;
};

class MemorySource : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes) : rest_(bytes) {}

  size_t ReadSome(char* bytes, size_t size) override;

 private:
  std::string_view rest_;
};

// The next `size` bytes of another source, which must outlive it.
class PartSource : public ByteSource {
 public:
  PartSource(ByteSource& whole, uint64_t size) : whole_(whole), left_(size) {}

  size_t ReadSome(char* bytes, size_t size) override;
  void Skip(uint64_t size) override;
  uint64_t left() const { return left_; }

 private:
  ByteSource& whole_;
  uint64_t left_;
};

}  // namespace placegraph::ros
