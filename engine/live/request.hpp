#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph {

// A JSON object of options. A key that is misspelt is refused, since it might be "avoid".
class Request {
 public:
  // `keys` has those that are allowed, with spaces between them.
  Request(std::string_view text, std::string_view keys) {
    constexpr size_t kMaxBytes = 1 << 16;
    constexpr int kMaxDepth = 8;
    if (text.size() > kMaxBytes) Fail(kBadOption, "a request may have {} bytes", kMaxBytes);
    const auto check_depth = [](int depth, auto /*event*/, auto& /*value*/) {
      if (depth > kMaxDepth) Fail(kBadOption, "the request is nested too deeply");
      return true;
    };
    json_ = nlohmann::json::parse(text, check_depth, /*allow_exceptions=*/false);
    if (!json_.is_object()) Fail(kBadOption, "a request must be a JSON object");
    for (const auto& item : json_.items()) {
      if (std::ranges::count(Split(keys, ' '), item.key()) == 0)
        Fail(kBadOption, "there is no key \"{}\"; the keys are: {}", item.key(), keys);
    }
  }

  bool Has(const char* key) const { return json_.contains(key); }

  // Nothing if it is absent or null.
  template <typename Value>
  std::optional<Value> Get(const char* key) const {
    if (!Has(key) || json_[key].is_null()) return std::nullopt;
    try {
      return json_[key].get<Value>();
    } catch (const nlohmann::json::type_error&) {
      Fail(kBadOption, "\"{}\" cannot be that {}", key, json_[key].type_name());
    }
  }

 private:
  nlohmann::json json_;
};

}  // namespace placegraph
