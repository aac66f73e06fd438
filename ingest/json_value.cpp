#include "ingest/json_value.hpp"

#include <new>

#include "graph/fail.hpp"
#include "graph/yaml.hpp"
#include "ingest/input.hpp"
#include "ingest/values.hpp"

namespace placegraph {
namespace {

static_assert(Input::kPadding >= simdjson::SIMDJSON_PADDING);

Json Checked(simdjson::simdjson_result<Json> result) {
  switch (result.error()) {
    case simdjson::SUCCESS:
      return result.value_unsafe();
    case simdjson::MEMALLOC:
      throw std::bad_alloc();
    case simdjson::DEPTH_ERROR:
      Fail(kBadInput, "nested past the limit of {} levels", kMaxNesting);
    case simdjson::UTF8_ERROR:
      Fail(kBadInput,
           "this is not UTF-8 text; save the file as UTF-8, or name its encoding, as in --encoding "
           "windows-1252");
    case simdjson::TAPE_ERROR:
      Fail(
          kBadInput,
          "not valid JSON: look for a missing or extra comma or bracket, single quotes, a comment, "
          "or NaN");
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
      if (key.size() == wanted.size() && (key == wanted || SameWord(key, wanted)) &&
          !value.is_null()) {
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
  return value.get_string().value_unsafe();
}

simdjson::dom::array List(Json value, std::string_view what) {
  if (!value.is_array()) Fail(kBadInput, "{} must be a list", what);
  return value.get_array().value_unsafe();
}

std::optional<double> Number(Json value) {
  if (value.is_number()) return value.get_double().value_unsafe();
  return value.is_string() ? ParseNumber(value.get_string().value_unsafe()) : std::nullopt;
}

std::string Id(Json value, std::string_view what) {
  if (value.is_int64()) return std::to_string(value.get_int64().value_unsafe());
  if (value.is_uint64()) return std::to_string(value.get_uint64().value_unsafe());
  if (value.is_number()) return fmt::format("{}", value.get_double().value_unsafe());
  if (!value.is_string()) Fail(kBadInput, "{} must be text or a number", what);
  return std::string(Tidy(value.get_string().value_unsafe()));
}

std::string_view TextField(Json object, std::initializer_list<std::string_view> keys) {
  const auto value = Field(object, keys);
  if (value && !value->is_string()) Fail(kBadInput, "\"{}\" must be text", *keys.begin());
  return value ? value->get_string().value_unsafe() : "";
}

JsonParser::JsonParser() {
  if (parser_.allocate(1 << 10, kMaxNesting + 1)) throw std::bad_alloc();
}

simdjson::simdjson_result<Json> JsonParser::TryParse(std::string_view text) {
  return parser_.parse(text.data(), text.size(), /*realloc_if_needed=*/false);
}

Json JsonParser::Parse(std::string_view text) { return Checked(TryParse(text)); }

Json JsonParser::ParseUnpadded(const std::string& text) { return Checked(parser_.parse(text)); }

}  // namespace placegraph
