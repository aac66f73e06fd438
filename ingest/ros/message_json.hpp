#pragma once

#include <string>
#include <string_view>

#include "graph/base/yaml.hpp"
#include "ingest/ros/message_type.hpp"

// However a message was saved, it is read as JSON, so that its layouts are known in one place.
namespace placegraph::ros {

std::string EchoToJson(const Yaml& message);

struct Decoded {
  std::string json;        // Arrays of numbers are null in it.
  std::string_view bytes;  // The last array of bytes, such as an image's pixels.
};

// `encoding` is "ros1" or "cdr". Throws kBadInput unless the bytes are just one message of the
// type, or in CDR, if it `may_have_spare` bytes, begin with one.
Decoded DecodeMessage(const MessageType& type, std::string_view encoding, std::string_view bytes,
                      bool may_have_spare = false);

}  // namespace placegraph::ros
