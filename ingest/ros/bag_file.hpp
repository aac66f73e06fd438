#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "ingest/json/value.hpp"
#include "ingest/ros/container.hpp"
#include "ingest/ros/message_type.hpp"

namespace placegraph::ros {

inline constexpr size_t kStartBytes = 32;  // Enough to tell a bag by.

// Each name with its type.
using Topics = std::map<std::string, std::string>;
using TopicTest = std::function<bool(const Topic&)>;

std::string TopicList(const Topics& topics);

// The name among them that a user means, with or without its first slash.
std::optional<std::string> FindTopic(const Topics& topics, const std::string& wanted);

// The ways in which its messages may be laid out. Empty if that is not known.
std::vector<MessageType> Layouts(const Topic& topic);

// One file of a recording, in any container. Its calls throw kBadInput.
class BagFile {
 public:
  struct Message {
    const Topic& topic;
    double recorded = 0;
    // Throws for a damaged message. The bytes are those of its last array of them.
    std::function<std::pair<Json, std::string_view>()> parse;
  };

  explicit BagFile(const std::filesystem::path& path);
  ~BagFile();

  // Of a damaged bag, those before the damage, if any pass the test.
  Topics FindTopics(const TopicTest& test) const;

  // Visits all that come before any damage. A compressed file cannot be read again after the last
  // pass.
  void Read(const TopicTest& wanted, const std::function<void(const Message&)>& visit,
            bool is_last_pass);

 private:
  class DecompressedFile;

  std::unique_ptr<DecompressedFile> decompressed_;
  std::filesystem::path path_;
};

}  // namespace placegraph::ros
