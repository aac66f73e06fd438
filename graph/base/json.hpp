#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

// What the writers of JSON share.
namespace placegraph {

using OrderedJson = nlohmann::ordered_json;

// To four decimal places, as in every answer.
inline double Rounded(double value) { return std::round(value * 1e4) / 1e4; }

template <typename Value>
OrderedJson OrNull(const std::optional<Value>& value) {
  return value ? OrderedJson(*value) : OrderedJson();
}

inline OrderedJson TextOrNull(std::string_view text) {
  return text.empty() ? OrderedJson() : OrderedJson(text);
}

inline OrderedJson RoundedOrNull(std::optional<double> value) {
  return value ? OrderedJson(Rounded(*value)) : OrderedJson();
}

// One line. Bytes that are not UTF-8, as a file's name may have, are replaced.
inline std::string JsonText(const OrderedJson& json, bool ensure_ascii = false) {
  return json.dump(-1, ' ', ensure_ascii, OrderedJson::error_handler_t::replace);
}

}  // namespace placegraph
