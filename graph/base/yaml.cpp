#include "graph/base/yaml.hpp"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <new>
#include <utility>

#include "graph/base/text.hpp"

namespace placegraph {
namespace {

// Builds from libyaml's events, so that a limit stops the work as soon as it is passed.
class YamlParser {
 public:
  YamlParser(std::string_view text, std::initializer_list<std::string_view> unwanted)
      : text_(text), unwanted_(unwanted) {
    if (!yaml_parser_initialize(&parser_)) throw std::bad_alloc();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                 text.size());
  }
  YamlParser(const YamlParser&) = delete;
  YamlParser& operator=(const YamlParser&) = delete;
  ~YamlParser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Yaml Document() {
    Next();
    if (Next() != YAML_DOCUMENT_START_EVENT) return {};
    Next();
    return Value(0, /*keep=*/true);
  }

 private:
  [[noreturn]] void FailHere(const std::string& cause) const {
    throw YamlError(event_.start_mark.line + 1, cause);
  }

  yaml_event_type_t Next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_)) return event_.type;
    if (!parser_.problem) throw std::bad_alloc();
    const size_t line = parser_.error == YAML_READER_ERROR
                            ? std::ranges::count(text_.substr(0, parser_.problem_offset), '\n')
                            : parser_.problem_mark.line;
    throw YamlError(line + 1, fmt::format("not valid YAML: {}", parser_.problem));
  }

  Yaml Scalar() const {
    const auto& scalar = event_.data.scalar;
    const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
    const bool is_null = scalar.plain_implicit && (text.empty() || text == "~" || text == "null");
    return is_null ? Yaml() : Yaml{.kind = Yaml::Kind::kText, .text = std::string(text)};
  }

  // The value that starts at the current event.
  Yaml Value(size_t depth, bool keep) {
    if (event_.type == YAML_ALIAS_EVENT && is_skipping_) return {};
    if (event_.type == YAML_ALIAS_EVENT) FailHere("YAML aliases (*name) are not expanded");
    if (depth > kMaxNesting)
      FailHere(fmt::format("nested past the limit of {} levels", kMaxNesting));
    if (keep && ++values_ > kMaxYamlValues) {
      FailHere(fmt::format("past the limit of {} values in one YAML document", kMaxYamlValues));
    }
    if (event_.type == YAML_SCALAR_EVENT) return Scalar();
    const bool is_map = event_.type == YAML_MAPPING_START_EVENT;
    Yaml value = {.kind = is_map ? Yaml::Kind::kMap : Yaml::Kind::kList};
    while (Next() != (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
      std::string key;
      if (is_map) {
        key = Value(depth + 1, /*keep=*/false).text;
        Next();
      }
      const bool keep_item = keep && std::ranges::find(unwanted_, key) == unwanted_.end();
      const bool was_skipping = std::exchange(is_skipping_, !keep_item);
      Yaml item = Value(depth + 1, keep_item);
      is_skipping_ = was_skipping;
      item.key = std::move(key);
      if (keep_item) value.items.push_back(std::move(item));
    }
    return value;
  }

  std::string_view text_;
  std::vector<std::string_view> unwanted_;
  yaml_parser_t parser_ = {};
  yaml_event_t event_ = {};
  size_t values_ = 0;
  bool is_skipping_ = false;
};

}  // namespace

const Yaml* Yaml::Find(std::string_view name) const {
  const std::string wanted = SpellingKey(name);
  const auto found = std::ranges::find_if(
      items, [&](const Yaml& item) { return SpellingKey(item.key) == wanted; });
  return found == items.end() ? nullptr : &*found;
}

Yaml ParseYaml(std::string_view text, std::initializer_list<std::string_view> unwanted) {
  return text.empty() ? Yaml() : YamlParser(text, unwanted).Document();
}

}  // namespace placegraph
