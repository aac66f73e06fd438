#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace placegraph::ros {

// A ROS message type and those of its parts, as their .msg files define them.
class MessageType {
 public:
  struct Field {
    std::string name;
    std::string type;  // A primitive, or "package/Name".
    bool is_array = false;
    std::optional<uint32_t> length;  // Of an array whose length is not in the message.
  };

  // `definition` is as bags have it: the type's own fields, and then each part's after "MSG: name".
  MessageType(std::string_view name, std::string_view definition);

  const std::string& name() const { return name_; }

  // Throws kBadInput for a type that the definition lacks.
  const std::vector<Field>& FieldsOf(const std::string& type) const;

 private:
  std::string name_;
  std::map<std::string, std::vector<Field>> fields_;
};

// The layouts that releases of ROS 2 have had for a type that is read, the newest first. Bags up
// to Humble hold no definitions.
std::vector<MessageType> KnownLayouts(std::string_view type);

}  // namespace placegraph::ros
