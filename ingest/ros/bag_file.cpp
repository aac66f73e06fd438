#include "ingest/ros/bag_file.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <fstream>

#include "graph/base/files.hpp"
#include "ingest/core/input.hpp"
#include "ingest/ros/decompress.hpp"
#include "ingest/ros/message_json.hpp"

namespace placegraph::ros {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxTopics = 100'000, kMaxListed = 20;

void Visit(const fs::path& file, const BagVisitor& visitor) {
  const std::string start = ReadStart(file, kStartBytes);
  if (start.starts_with(kMcapSignature)) return VisitMcap(file, visitor);
  if (start.starts_with(kRos1Signature)) return VisitRos1Bag(file, visitor);
  if (start.starts_with(kSqliteSignature)) return VisitSqliteBag(file, visitor);
  throw NotAnnotations("this is no MCAP file, ROS 2 database or ROS 1 bag");
}

class Channel {
 public:
  explicit Channel(const Topic& topic) : topic_(topic), layouts_(Layouts(topic)) {}

  const Topic& topic() const { return topic_; }

  Decoded Decode(std::string_view bytes) {
    // rosbag2 may compress each message, and no CDR message starts like zstd.
    if (topic_.encoding == "cdr" && StartsZstd(bytes)) bytes = decompressed_ = Decompressed(bytes);
    if (topic_.encoding == "json") return {std::string(bytes)};
    if (layouts_.empty()) Fail(kBadInput, "the bag does not define the type {}", topic_.type);
    // Of several layouts, only the size tells which is right.
    for (size_t layout = 0; layouts_.size() > 1 && layout < layouts_.size(); ++layout) {
      try {
        return DecodeMessage(layouts_[layout], topic_.encoding, bytes);
      } catch (const Error&) {
        continue;
      }
    }
    return DecodeMessage(layouts_[0], topic_.encoding, bytes, /*may_have_spare=*/true);
  }

 private:
  static std::string Decompressed(std::string_view compressed) {
    MemorySource memory(compressed);
    const std::unique_ptr<ByteSource> source = Decompress("zstd", memory);
    std::string bytes;
    for (char block[1 << 14];;) {
      const size_t size = source->ReadSome(block, sizeof block);
      if (size == 0) return bytes;
      CheckBytes(bytes.append(block, size).size(), kMaxMessageBytes, "the message");
    }
  }

  Topic topic_;
  std::string decompressed_;
  std::vector<MessageType> layouts_;
};

}  // namespace

std::string TopicList(const Topics& topics) {
  std::vector<std::string> names;
  for (const auto& [name, type] : topics) {
    names.push_back(names.size() < kMaxListed ? fmt::format("{} ({})", name, type) : "and more");
    if (names.size() > kMaxListed) break;
  }
  return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
}

std::optional<std::string> FindTopic(const Topics& topics, const std::string& wanted) {
  for (const std::string& name : {wanted, '/' + wanted, wanted.substr(1)}) {
    if (topics.contains(name)) return name;
  }
  return std::nullopt;
}

std::vector<MessageType> Layouts(const Topic& topic) {
  if (topic.definition.empty()) return KnownLayouts(topic.type);
  return {MessageType(topic.type, topic.definition)};
}

// rosbag2 may compress a whole file, but neither SQLite nor an index can be read in order.
class BagFile::DecompressedFile {
 public:
  DecompressedFile() : path_((fs::temp_directory_path() / "placegraph-XXXXXX").string()) {
    const int descriptor = mkstemp(path_.data());
    if (descriptor < 0) FailWithErrno(path_);
    close(descriptor);
  }
  DecompressedFile(const DecompressedFile&) = delete;
  DecompressedFile& operator=(const DecompressedFile&) = delete;
  ~DecompressedFile() { unlink(path_.c_str()); }

  fs::path Fill(const fs::path& compressed) const {
    FileSource file(compressed);
    const std::unique_ptr<ByteSource> source = Decompress("zstd", file);
    std::ofstream copy(path_, std::ios::binary);
    for (std::string block(size_t{1} << 20, 0);
         const size_t size = source->ReadSome(block.data(), block.size());) {
      if (!copy.write(block.data(), static_cast<std::streamsize>(size)).flush())
        FailWithErrno(path_);
    }
    return path_;
  }

 private:
  std::string path_;
};

BagFile::BagFile(const fs::path& path) : path_(path) {
  if (!StartsZstd(ReadStart(path, kStartBytes))) return;
  decompressed_ = std::make_unique<DecompressedFile>();
  path_ = decompressed_->Fill(path);
}

BagFile::~BagFile() = default;

Topics BagFile::FindTopics(const TopicTest& test) const {
  Topics found;
  size_t count = 0;
  try {
    Visit(path_, {[&](int64_t, const Topic& topic) {
            CheckLimit(++count / 2, kMaxTopics, "the bag", "topics");  // Each may come twice.
            if (test(topic)) found[topic.name] = topic.type;
            return false;
          }});
  } catch (const Error&) {
    // The error is thrown again by Read(), after the messages before it.
    if (found.empty() || count / 2 > kMaxTopics) throw;
  }
  return found;
}

void BagFile::Read(const TopicTest& wanted, const std::function<void(const Message&)>& visit,
                   bool is_last_pass) {
  std::map<int64_t, Channel> channels;
  JsonParser parser;
  const auto open = [&](int64_t id, const Topic& topic) {
    // Once it is open the copy needs no name, and so does not outlive a reader that is killed.
    if (is_last_pass) decompressed_.reset();
    if (!wanted(topic)) return false;
    channels.try_emplace(id, topic);
    return true;
  };
  const auto read = [&](int64_t id, double recorded, std::string_view bytes) {
    const auto channel = channels.find(id);
    if (channel == channels.end()) FailTruncated();
    visit({channel->second.topic(), recorded, [&] {
             Decoded decoded = channel->second.Decode(bytes);
             return std::pair(parser.ParseUnpadded(std::move(decoded.json)), decoded.bytes);
           }});
  };
  Visit(path_, {open, read});
}

}  // namespace placegraph::ros
