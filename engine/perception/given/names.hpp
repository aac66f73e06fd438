#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/perception/given/object_matching.hpp"
#include "graph/base/fail.hpp"

namespace placegraph::matching {

// An observation, and the image or frame that it names.
struct NamedObservation {
  const Observation* observation;
  std::filesystem::path file;
  std::string name;               // The last part of its id, or else its file's stem. May be empty.
  std::filesystem::path folder;   // That of its id, or else that of its file below the source.
  bool is_named_by_file = false;  // It is alone in a file, and has no id but the file's stem.
};

std::vector<NamedObservation> Names(const GivenObservations& given);

// Whether there is just one observation, and nothing ties it to one picture: it has no name, or
// only that of a file such as results.json.
bool IsSingleUnnamed(const GivenObservations& given, const std::vector<NamedObservation>& names);

// "walk_016" is {"walk_", 16}.
struct Numbered {
  std::string prefix;
  uint64_t number = 0;
};

// Nothing unless the name, without an image's extension, ends in a number.
std::optional<Numbered> SplitNumber(std::string_view name);

// Whether a prefix such as "" or "frame_" could come before the frame numbers of any video.
bool IsGenericPrefix(std::string_view prefix);

// Whether a file is named after what it holds, as results.csv is, and not after a picture.
bool IsGenericStem(const std::filesystem::path& file);

bool IsSeparator(char c);
bool HasImageExtension(const std::filesystem::path& name);
bool HasExtension(const std::filesystem::path& name, std::string_view extensions);

// Throws kBadInput, with the source's name before the message.
template <typename... Args>
[[noreturn]] void FailIn(const GivenObservations& given, fmt::format_string<Args...> format,
                         Args&&... args) {
  Fail(kBadInput, "{}: {}", given.source == "-" ? "standard input" : given.source.string(),
       fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace placegraph::matching
