#include "ingest/ros/message_json.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "graph/base/bytes.hpp"
#include "graph/base/fail.hpp"
#include "ingest/core/input.hpp"

namespace placegraph::ros {
namespace {

void AppendString(std::string_view text, std::string& json) {
  json += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ') {
      json += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      json += c;
    }
  }
  json += '"';
}

void AppendJson(const Yaml& yaml, std::string& json) {
  if (yaml.kind == Yaml::Kind::kNull) return static_cast<void>(json += "null");
  if (yaml.kind == Yaml::Kind::kText) return AppendString(yaml.text, json);
  const bool is_map = yaml.kind == Yaml::Kind::kMap;
  json += is_map ? '{' : '[';
  for (const Yaml& item : yaml.items) {
    if (&item != &yaml.items.front()) json += ',';
    if (is_map) {
      AppendString(item.key, json);
      json += ':';
    }
    AppendJson(item, json);
  }
  json += is_map ? '}' : ']';
}

struct Primitive {
  std::string_view name;
  size_t size;
  char kind;  // 'i', 'u' or 'f'.
};

constexpr auto kPrimitives = std::to_array<Primitive>({
    {"float64", 8, 'f'},
    {"float32", 4, 'f'},
    {"uint32", 4, 'u'},
    {"int32", 4, 'i'},
    {"uint8", 1, 'u'},
    {"int8", 1, 'i'},
    {"uint16", 2, 'u'},
    {"int16", 2, 'i'},
    {"uint64", 8, 'u'},
    {"int64", 8, 'i'},
    {"bool", 1, 'u'},
    {"byte", 1, 'u'},
    {"char", 1, 'u'},
});

// CDR is ROS 1's encoding with a header, with numbers aligned, and with a NUL after each string.
class Decoder {
 public:
  Decoder(const MessageType& type, bool is_cdr, std::string_view bytes, bool may_have_spare)
      : type_(type), is_cdr_(is_cdr), may_have_spare_(may_have_spare), bytes_(bytes) {}

  Decoded Decode() {
    if (is_cdr_) {
      const std::string_view header = Take(4);
      Expect(header[0] == 0 && (header[1] == 0 || header[1] == 1));
      is_big_endian_ = header[1] == 0;
      bytes_.remove_prefix(std::exchange(at_, 0));
    }
    AddMessage(type_.name(), 0);
    // A sender may pad the whole to four bytes, and Fast DDS to an estimate of its size.
    const std::string_view spare = bytes_.substr(at_);
    Expect(is_cdr_ ? spare.size() < 4 || may_have_spare_ : spare.empty());
    return {std::move(json_), last_bytes_};
  }

 private:
  void Expect(bool condition) const {
    if (!condition) Fail(kBadInput, "the message is damaged, or is no {}", type_.name());
  }

  std::string_view Take(uint64_t size, size_t alignment = 1) {
    if (is_cdr_) at_ += (alignment - at_ % alignment) % alignment;
    Expect(at_ <= bytes_.size() && size <= bytes_.size() - at_);
    return bytes_.substr(std::exchange(at_, at_ + size), size);
  }

  uint64_t Bits(size_t size) { return DecodeUnsigned(Take(size, size), is_big_endian_); }

  void AddNumber(const Primitive& type) {
    const uint64_t bits = Bits(type.size);
    const size_t unused = 64 - 8 * type.size;
    if (type.kind == 'u') json_ += std::to_string(bits);
    if (type.kind == 'i') json_ += std::to_string(static_cast<int64_t>(bits << unused) >> unused);
    if (type.kind != 'f') return;
    const double number = type.size == 8 ? std::bit_cast<double>(bits)
                                         : std::bit_cast<float>(static_cast<uint32_t>(bits));
    json_ += std::isfinite(number) ? fmt::format("{}", number) : "null";
  }

  void AddValue(const std::string& type, size_t depth) {
    if (type != "string") return AddMessage(type, depth + 1);
    std::string_view text = Take(Bits(4));
    if (is_cdr_ && text.ends_with('\0')) text.remove_suffix(1);
    AppendString(text, json_);
  }

  void AddField(const MessageType::Field& field, size_t depth) {
    const auto* const primitive = std::ranges::find(kPrimitives, field.type, &Primitive::name);
    const bool is_number = primitive != kPrimitives.end();
    if (!field.is_array) return is_number ? AddNumber(*primitive) : AddValue(field.type, depth);
    const uint64_t length = field.length ? *field.length : Bits(4);
    if (is_number) {
      const std::string_view values =
          length > 0 ? Take(length * primitive->size, primitive->size) : "";
      if (primitive->size == 1) last_bytes_ = values;
      json_ += "null";
      return;
    }
    json_ += '[';
    for (uint64_t i = 0; i < length; ++i) {
      if (i > 0) json_ += ',';
      AddValue(field.type, depth);
    }
    json_ += ']';
  }

  void AddMessage(const std::string& type, size_t depth) {
    if (depth > kMaxNesting || json_.size() > kMaxLineBytes)
      Fail(kBadInput, "the message is past the limit of {} levels, or of {} MiB as text",
           kMaxNesting, kMaxLineBytes >> 20);
    const std::vector<MessageType::Field>& fields = type_.FieldsOf(type);
    if (fields.empty() && is_cdr_) Take(1);  // ROS 2 gives an empty type one byte.
    json_ += '{';
    for (const MessageType::Field& field : fields) {
      if (&field != fields.data()) json_ += ',';
      AppendString(field.name, json_);
      json_ += ':';
      AddField(field, depth);
    }
    json_ += '}';
  }

  const MessageType& type_;
  bool is_cdr_, may_have_spare_, is_big_endian_ = false;
  std::string_view bytes_, last_bytes_;
  size_t at_ = 0;
  std::string json_;
};

}  // namespace

std::string EchoToJson(const Yaml& message) {
  std::string json;
  AppendJson(message, json);
  return json;
}

Decoded DecodeMessage(const MessageType& type, std::string_view encoding, std::string_view bytes,
                      bool may_have_spare) {
  return Decoder(type, encoding == "cdr", bytes, may_have_spare).Decode();
}

}  // namespace placegraph::ros
