#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace placegraph::hub {

// What a file is for. One file has each role.
enum Role { kLook, kObjects, kWords, kCharacters, kTokenizer, kText, kTokenTable };

struct RoleInfo {
  std::string_view name, purpose, loss;
};
inline constexpr std::array<RoleInfo, 7> kRoles = {
    {{"look", "the look of a room", "rooms are told less surely, and no things are found"},
     {"objects", "objects, if asked for", "no objects are found"},
     {"words", "words", "Chinese and Japanese are not read, and other words less surely"},
     {"characters", "its characters"},
     {"tokenizer", "searching for things in free text"},
     {"text", "the same"},
     {"tokens", "the same"}}};

// An entry of data/models/downloads.yaml, or of a folder's own models.yaml.
struct ModelFile {
  std::string name;
  std::string repository;  // Its folder, which may be empty.
  std::string revision;    // Empty for a folder's own, which is never downloaded.
  std::string file;
  std::string graph;  // The compiled-in ONNX graph whose weights it holds. Empty if it is whole.
  std::string licence;
  uint64_t bytes = 0;
  std::string sha256;  // Empty if it is not checked.
  uint64_t xxh3 = 0;
  // If it is only a run of bytes in a file of the publisher's: that file, and where they start.
  std::string part_of;
  uint64_t offset = 0;
};
using Catalogue = std::array<ModelFile, kRoles.size()>;

// The built-in entries, and in their place those that the folder describes. Throws kBadInput.
Catalogue ReadCatalogue(const std::filesystem::path& folder);

}  // namespace placegraph::hub
