#include "ingest/ros/byte_source.hpp"

#include <algorithm>
#include <array>

#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"

namespace placegraph::ros {
namespace {

constexpr size_t kBlockBytes = size_t{64} << 10;

}  // namespace

void FailTruncated() { Fail(kBadInput, "the bag is cut short or damaged"); }

void ByteSource::Skip(uint64_t size) {
  for (std::array<char, kBlockBytes> block; size > 0;) {
    const size_t skipped = ReadSome(block.data(), std::min<uint64_t>(size, block.size()));
    if (skipped == 0) FailTruncated();
    size -= skipped;
  }
}

std::string ByteSource::Read(uint64_t size) {
  if (size > kMaxMessageBytes)
    Fail(kBadInput, "a message is damaged, or past the limit of {} MiB", kMaxMessageBytes >> 20);
  // In steps, so that a false length takes no memory.
  std::string bytes;
  while (bytes.size() < size) {
    const size_t start = bytes.size(), more = std::min<uint64_t>(size - start, kBlockBytes);
    bytes.resize(start + more);
    if (ReadSome(&bytes[start], more) < more) FailTruncated();
  }
  return bytes;
}

FileSource::FileSource(const std::filesystem::path& path) : file_(path, std::ios::binary) {
  if (!file_) FailWithErrno(path);
  size_ = std::filesystem::file_size(path);
}

size_t FileSource::ReadSome(char* bytes, size_t size) {
  file_.read(bytes, static_cast<std::streamsize>(size));
  position_ += file_.gcount();
  return file_.gcount();
}

void FileSource::Skip(uint64_t size) {
  if (position_ > size_ || size > size_ - position_) FailTruncated();
  // A seek empties the buffer.
  size < kBlockBytes ? ByteSource::Skip(size) : Seek(position_ + size);
}

void FileSource::Seek(uint64_t position) {
  if (position > size_) FailTruncated();
  file_.clear();
  file_.seekg(static_cast<std::streamoff>(position_ = position));
}

size_t MemorySource::ReadSome(char* bytes, size_t size) {
  const size_t copied = rest_.copy(bytes, size);
  rest_.remove_prefix(copied);
  return copied;
}

size_t PartSource::ReadSome(char* bytes, size_t size) {
  const size_t read = whole_.ReadSome(bytes, std::min<uint64_t>(size, left_));
  left_ -= read;
  return read;
}

void PartSource::Skip(uint64_t size) {
  if (size > left_) FailTruncated();
  whole_.Skip(size);
  left_ -= size;
}

}  // namespace placegraph::ros
