#pragma once

#include <filesystem>
#include <string>

#include "ingest/maps/draft.hpp"

// Maps that others publish: GTFS pathways, OpenStreetMap, IMDF and Open-RMF. docs/guide.md says
// what is taken from each.
namespace placegraph {

inline constexpr size_t kMaxPublishedBytes = size_t{256} << 20;  // Of each file that is read.

bool IsPublished(const std::filesystem::path& path);

// `station` may be empty. Throws kBadInput with the file's name, or kNotFound.
void ReadPublished(const std::filesystem::path& path, const std::string& station, Draft& draft);

// The files of a folder or a zip, by their names in any letter case.
class Bundle {
 public:
  explicit Bundle(const std::filesystem::path& path);

  bool Has(const std::string& name) const { return members_.contains(name); }
  // As UTF-8. Empty if there is no such file.
  std::string Read(const std::string& name) const;

 private:
  std::filesystem::path path_;
  std::map<std::string, std::vector<std::string>> members_;  // The full names of each.
};

void ReadGtfs(const Bundle& files, const std::string& station, Draft& draft);
void ReadImdf(const Bundle& archive, Draft& draft);
void ReadRmf(std::string_view yaml, Draft& draft);

}  // namespace placegraph
