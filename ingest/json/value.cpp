#include "ingest/json/value.hpp"

#include <new>

#include "graph/base/fail.hpp"
#include "graph/base/yaml.hpp"
#include "ingest/core/input.hpp"

namespace placegraph {
namespace {

static_assert(Input::kPadding >= simdjson::SIMDJSON_PADDING);

// Python writes NaN for a missing number, and people leave a comma behind when they edit. NaN
// becomes false, which is refused in any field that is used and harmless in the others.
std::string RepairJson(std::string_view text) {
  std::string repaired;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    if (text[i] == '"') in_string = !in_string;
    if (in_string) {
      if (text[i] == '\\' && rest.size() > 1) repaired += text[i++];
      repaired += text[i];
    } else if (rest.starts_with("NaN") || rest.starts_with("Infinity") ||
               rest.starts_with("-Infinity")) {
      repaired += "false";
      i += rest.find_first_of("Ny", 1);
    } else {
      const size_t next = text[i] == ',' ? rest.find_first_not_of(" \t\n", 1) : rest.size();
      if (next >= rest.size() || (rest[next] != ']' && rest[next] != '}')) repaired += text[i];
    }
  }
  return repaired;
}

Json Checked(simdjson::simdjson_result<Json> result) {
  switch (result.error()) {
    case simdjson::SUCCESS:
      return result.value();
    case simdjson::MEMALLOC:
      throw std::bad_alloc();
    case simdjson::DEPTH_ERROR:
      Fail(kBadInput, "nested past the limit of {} levels", kMaxNesting);
    case simdjson::UTF8_ERROR:
      Fail(kBadInput,
           "this is not UTF-8 text; save the file as UTF-8, or name its encoding, as in "
           "`encoding=windows-1252`");
    case simdjson::TAPE_ERROR:
      Fail(kBadInput,
           "not valid JSON: look for a missing comma or bracket, single quotes, or a comment");
    default:
      Fail(kBadInput, "not valid JSON: {}", simdjson::error_message(result.error()));
  }
}

}  // namespace

std::optional<Json> Field(Json object, std::initializer_list<std::string_view> keys) {
  simdjson::dom::object fields;
  if (object.get(fields)) return std::nullopt;
  for (const std::string_view wanted : keys) {
    for (const auto [key, value] : fields) {
      if (EqualNoCase(key, wanted) && !value.is_null()) {
        return value;
      }
    }
  }
  return std::nullopt;
}

Json Required(Json object, std::string_view key, std::string_view owner) {
  const auto value = Field(object, {key});
  if (!value) Fail(kBadInput, "{} has no \"{}\"", owner, key);
  return *value;
}

std::string_view Text(Json value, std::string_view what) {
  if (!value.is_string()) Fail(kBadInput, "{} must be text", what);
  return value.get_string().value();
}

simdjson::dom::array List(Json value, std::string_view what) {
  if (!value.is_array()) Fail(kBadInput, "{} must be a list", what);
  return value.get_array().value();
}

std::string Id(Json value, std::string_view what) {
  if (value.is_int64()) return std::to_string(value.get_int64().value());
  if (value.is_uint64()) return std::to_string(value.get_uint64().value());
  if (value.is_number()) return fmt::format("{}", value.get_double().value());
  if (!value.is_string()) Fail(kBadInput, "{} must be text or a number", what);
  return std::string(Strip(value.get_string().value()));
}

std::string_view TextField(Json object, std::initializer_list<std::string_view> keys) {
  const auto value = Field(object, keys);
  if (value && !value->is_string()) Fail(kBadInput, "\"{}\" must be text", *keys.begin());
  return value ? value->get_string().value() : "";
}

JsonParser::JsonParser() {
  if (parser_.allocate(1 << 10, kMaxNesting + 1)) throw std::bad_alloc();
}

simdjson::simdjson_result<Json> JsonParser::TryParse(std::string_view text) {
  auto result = parser_.parse(text.data(), text.size(), /*realloc_if_needed=*/false);
  return result.error() ? parser_.parse(RepairJson(text)) : result;
}

Json JsonParser::Parse(std::string_view text) { return Checked(TryParse(text)); }

Json JsonParser::ParseUnpadded(std::string text) {
  const size_t size = text.size();
  text.append(Input::kPadding, ' ');
  return Parse(std::string_view(text).substr(0, size));
}

}  // namespace placegraph
