#pragma once

#include <simdjson.h>

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "ingest/core/values.hpp"

// Fields of parsed JSON. All that take `what` throw kBadInput, naming it, for a wrong type.
namespace placegraph {

using Json = simdjson::dom::element;

// The first of `keys`, in any letter case, that an object has and that is not null.
std::optional<Json> Field(Json object, std::initializer_list<std::string_view> keys);
Json Required(Json object, std::string_view key, std::string_view owner);

std::string_view Text(Json value, std::string_view what);
simdjson::dom::array List(Json value, std::string_view what);

// Of a value that is known to be an object.
inline simdjson::dom::object Members(Json object) { return object.get_object().value(); }

// A number, or text that holds one.
inline std::optional<double> Number(Json value) {
  if (value.is_number()) return value.get_double().value();
  return value.is_string() ? ParseNumber(value.get_string().value()) : std::nullopt;
}

// Text or a number, as text. 7, 7.0 and "7" give the same.
std::string Id(Json value, std::string_view what);

// The text of the first of `keys`, or "".
std::string_view TextField(Json object, std::initializer_list<std::string_view> keys);

// Holds one parsed value at a time.
class JsonParser {
 public:
  JsonParser();

  // Input::kPadding bytes after `text` must be readable.
  simdjson::simdjson_result<Json> TryParse(std::string_view text);
  // These throw kBadInput.
  Json Parse(std::string_view text);
  Json ParseUnpadded(std::string text);

 private:
  simdjson::dom::parser parser_;
};

}  // namespace placegraph
