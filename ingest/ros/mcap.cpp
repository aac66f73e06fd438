// As mcap.dev/spec has it. Debian has no library for it.
#include <zlib.h>

#include <map>
#include <set>

#include "graph/base/fail.hpp"
#include "ingest/ros/container.hpp"
#include "ingest/ros/decompress.hpp"

namespace placegraph::ros {
namespace {

enum Opcode : uint8_t { kFooter = 2, kSchema, kChannel, kMessage, kChunk };
constexpr uint64_t kFooterBytes = 20;

class CrcSource : public ByteSource {
 public:
  explicit CrcSource(ByteSource& source) : source_(source) {}

  size_t ReadSome(char* bytes, size_t size) override {
    const size_t read = source_.ReadSome(bytes, size);
    crc_ = crc32_z(crc_, reinterpret_cast<const Bytef*>(bytes), read);
    return read;
  }
  uLong crc() const { return crc_; }

 private:
  ByteSource& source_;
  uLong crc_ = 0;
};

class McapReader {
 public:
  McapReader(const std::filesystem::path& path, const BagVisitor& visitor)
      : file_(path), visitor_(visitor) {}

  void Read() {
    if (!visitor_.message && SeekSummary()) ReadRecords(file_);
    if (has_channels_) return;
    file_.Seek(kMcapSignature.size());
    if (!ReadRecords(file_)) FailTruncated();
  }

 private:
  bool SeekSummary() {
    constexpr uint64_t kTail = kFooterBytes + kMcapSignature.size();
    if (file_.size() < kTail) return false;
    file_.Seek(file_.size() - kTail);
    const auto start = file_.Take<uint64_t>();
    file_.Skip(kFooterBytes - sizeof start);
    if (start == 0 || file_.Read(kMcapSignature.size()) != kMcapSignature) return false;
    file_.Seek(start);
    return true;
  }

  // Returns whether they end with the footer.
  bool ReadRecords(ByteSource& source) {
    while (const auto opcode = source.Next<uint8_t>()) {
      if (opcode == kFooter) return true;
      PartSource record(source, source.Take<uint64_t>());
      if (opcode == kSchema) ReadSchema(record);
      if (opcode == kChannel) ReadChannel(record);
      if (opcode == kMessage && visitor_.message) ReadMessage(record);
      if (opcode == kChunk && &source == &file_) ReadChunk(record);
      record.Skip(record.left());
    }
    return false;
  }

  void ReadSchema(PartSource& record) {
    Topic& schema = schemas_[record.Take<uint16_t>()];
    schema.type = record.Text();
    const std::string language = record.Text();
    if (language == "ros1msg" || language == "ros2msg") schema.definition = record.Text();
  }

  void ReadChannel(PartSource& record) {
    const auto id = record.Take<uint16_t>();
    Topic topic = schemas_[record.Take<uint16_t>()];
    topic.name = record.Text();
    topic.encoding = record.Text();
    has_channels_ = true;
    if (visitor_.topic(id, topic)) wanted_.insert(id);
  }

  void ReadMessage(PartSource& record) {
    const auto channel = record.Take<uint16_t>();
    if (!wanted_.contains(channel)) return;
    record.Take<uint32_t>();  // Its number.
    const auto logged = record.Take<uint64_t>();
    record.Take<uint64_t>();  // When it was published.
    visitor_.message(channel, static_cast<double>(logged) / 1e9, record.Read(record.left()));
  }

  void ReadChunk(PartSource& record) {
    record.Skip(3 * sizeof(uint64_t));  // Two times and a size.
    const auto crc = record.Take<uint32_t>();
    const std::string compression = record.Text();
    PartSource compressed(record, record.Take<uint64_t>());
    const std::unique_ptr<ByteSource> decompressed = Decompress(compression, compressed);
    CrcSource records(*decompressed);
    ReadRecords(crc == 0 ? *decompressed : records);
    if (crc != 0 && crc != records.crc())
      Fail(kBadInput, "the messages before this one are damaged, by their checksum");
  }

  FileSource file_;
  const BagVisitor& visitor_;
  std::map<uint16_t, Topic> schemas_;
  std::set<uint16_t> wanted_;
  bool has_channels_ = false;
};

}  // namespace

void VisitMcap(const std::filesystem::path& path, const BagVisitor& visitor) {
  McapReader(path, visitor).Read();
}

}  // namespace placegraph::ros
