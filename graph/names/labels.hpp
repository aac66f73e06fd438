#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/base/text.hpp"

namespace placegraph {

inline constexpr size_t kMaxLabelFileBytes = size_t{4} << 20;

// The names of a detector's numbered classes.
struct LabelTable {
  // One more than the highest id: 80 for coco80, 91 for coco91.
  size_t size() const { return names.empty() ? 0 : size_t{names.rbegin()->first} + 1; }

  // Empty for an id that is not in use.
  std::string_view Find(uint32_t id) const;

  // Throws kBadInput for an id that is not in use.
  std::string_view Name(uint32_t id) const;

  // Throws kBadInput for a code that is not in the table.
  std::string_view NameOfCode(std::string_view code) const;

  // The names in use, in the order of their ids or codes.
  std::vector<std::string> Names() const;

  std::string origin;                     // "coco80", or the file.
  std::map<uint32_t, std::string> names;  // Empty where the file has a placeholder, such as N/A.
  size_t keypoint_values = 0;             // For each object, if a data.yaml declares a pose model.
  std::map<std::string, std::string, std::less<>> names_of_codes;
};

// "coco80", "coco91", or a file: a name a line, names with ids or codes, or YAML or JSON such as a
// data.yaml. Throws kNotFound, or kBadInput with the file's name. `encoding` is as for TextDecoder.
LabelTable ReadLabels(const std::string& name_or_file, const std::string& encoding = {});

// A file's names alone, for which an empty line among them does not matter.
std::vector<std::string> ReadLabelNames(const std::filesystem::path& file);

// `text` as a class id, if it is all digits.
inline auto ParseClassId(std::string_view text) { return ParseInteger<uint32_t>(text); }

// Open Images' classes are Knowledge Graph ids, such as "/m/03ssj5". SUN's "/m/market" is not one.
inline bool IsClassCode(std::string_view text) {
  return text.starts_with("/m/0") || text.starts_with("/g/1");
}

}  // namespace placegraph
