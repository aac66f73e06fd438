#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/error.hpp"

namespace placegraph {

inline constexpr size_t kMaxNesting = 64;
inline constexpr size_t kMaxYamlValues = 1'000'000;

struct Yaml {
  enum class Kind { kNull, kText, kList, kMap };

  // The value under `name`, in any letter case, or null.
  const Yaml* Find(std::string_view name) const;

  Kind kind = Kind::kNull;
  std::string key;  // If it stands in a map.
  std::string text;
  std::vector<Yaml> items;
};

class YamlError : public Error {
 public:
  YamlError(size_t line, const std::string& cause) : Error(Kind::kBadInput, cause), line_(line) {}

  size_t line() const { return line_; }

 private:
  size_t line_;
};

// The first document in `text`, without the values of `unwanted` keys. Throws YamlError, also for
// aliases elsewhere, since a few lines of them can stand for gigabytes.
Yaml ParseYaml(std::string_view text, std::initializer_list<std::string_view> unwanted = {});

}  // namespace placegraph
