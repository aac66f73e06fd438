// Format 2.0. ROS's own library needs a ROS to find its plugins in, and holds the whole index.
#include <map>
#include <set>

#include "graph/base/fail.hpp"
#include "ingest/ros/container.hpp"
#include "ingest/ros/decompress.hpp"

namespace placegraph::ros {
namespace {

enum RecordType : uint8_t { kMessageData = 2, kBagHeader = 3, kChunkRecord = 5, kConnection = 7 };

using Fields = std::map<std::string, std::string>;

Fields ReadFields(std::string_view bytes) {
  Fields fields;
  MemorySource source(bytes);
  while (const auto size = source.Next<uint32_t>()) {
    const std::string field = source.Read(*size);
    const size_t equals = field.find('=');
    if (equals == std::string::npos) FailTruncated();
    fields[field.substr(0, equals)] = field.substr(equals + 1);
  }
  return fields;
}

template <typename Number>
Number NumberIn(Fields& fields, const char* name) {
  return MemorySource(fields[name]).Take<Number>();
}

class Ros1Reader {
 public:
  Ros1Reader(const std::filesystem::path& path, const BagVisitor& visitor)
      : file_(path), visitor_(visitor) {}

  void Read() {
    file_.Seek(kRos1Signature.size());
    Fields header = ReadFields(file_.Text());
    if (NumberIn<uint8_t>(header, "op") != kBagHeader) FailTruncated();
    if (header.contains("encryptor"))
      Fail(kBadInput, "the bag is encrypted; run rosbag decrypt on it");
    file_.Skip(file_.Take<uint32_t>());
    // It is 0 until the recording is closed.
    const auto index = NumberIn<uint64_t>(header, "index_pos");
    if (!visitor_.message && index > 0 && index < file_.size()) file_.Seek(index);
    ReadRecords(file_);
    if (index == 0 || index > file_.size()) FailTruncated();
  }

 private:
  void ReadRecords(ByteSource& source) {
    while (const auto size = source.Next<uint32_t>()) {
      Fields header = ReadFields(source.Read(*size));
      PartSource data(source, source.Take<uint32_t>());
      const auto opcode = NumberIn<uint8_t>(header, "op");
      if (opcode == kConnection) ReadConnection(header, data);
      if (opcode == kMessageData && visitor_.message) ReadMessage(header, data);
      if (opcode == kChunkRecord && &source == &file_)
        ReadRecords(*Decompress(header["compression"], data));
      data.Skip(data.left());
    }
  }

  void ReadConnection(Fields& header, PartSource& data) {
    Fields about = ReadFields(data.Read(data.left()));
    const auto id = NumberIn<uint32_t>(header, "conn");
    if (visitor_.topic(id, {header["topic"], about["type"], "ros1", about["message_definition"]}))
      wanted_.insert(id);
  }

  void ReadMessage(Fields& header, PartSource& data) {
    const auto id = NumberIn<uint32_t>(header, "conn");
    if (!wanted_.contains(id)) return;
    MemorySource time(header["time"]);
    const auto seconds = time.Take<uint32_t>();
    visitor_.message(id, seconds + time.Take<uint32_t>() / 1e9, data.Read(data.left()));
  }

  FileSource file_;
  const BagVisitor& visitor_;
  std::set<uint32_t> wanted_;
};

}  // namespace

void VisitRos1Bag(const std::filesystem::path& path, const BagVisitor& visitor) {
  Ros1Reader(path, visitor).Read();
}

}  // namespace placegraph::ros
