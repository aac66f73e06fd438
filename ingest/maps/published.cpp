#include "ingest/maps/published.hpp"

#include <unzip.h>

#include <array>
#include <memory>

#include "graph/base/decode.hpp"
#include "graph/base/files.hpp"
#include "graph/base/yaml.hpp"
#include "ingest/core/input.hpp"
#include "ingest/maps/features.hpp"
#include "ingest/maps/osm.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;

enum class Container { kNone, kBundle, kFeedFile, kOsm, kGeoJson, kRmf };

std::string LowerName(const fs::path& path) {
  std::string name = path.filename().string();
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return name;
}

Container ContainerOf(const fs::path& path) {
  using enum Container;
  constexpr size_t kStart = 4096, kYamlStart = 16 << 20;
  std::error_code absent;
  if (fs::is_directory(path, absent)) {
    const Bundle folder(path);
    return folder.Has("stops.txt") || folder.Has("pathways.txt") || folder.Has("unit.geojson")
               ? kBundle
               : kNone;
  }
  if (!fs::is_regular_file(path, absent)) return kNone;
  const std::string name = LowerName(path);
  std::string start = ReadStart(path, kStart);
  const auto has = [&](std::string_view text) { return start.find(text) != std::string::npos; };
  if (start.starts_with("PK\3\4")) return kBundle;
  if (IsOneOf(name, "stops.txt pathways.txt unit.geojson level.geojson")) return kFeedFile;
  if (has("OSMHeader") || has("<osm") || name.ends_with(".osm.gz") || name.ends_with(".osm.bz2"))
    return kOsm;
  if (has("\"FeatureCollection\"") || name.ends_with(".geojson")) return kGeoJson;
  if (!name.ends_with(".yaml") && !name.ends_with(".yml")) return kNone;
  start = '\n' + ReadStart(path, kYamlStart);
  return has("\nlevels:") || name.ends_with(".building.yaml") ? kRmf : kNone;
}

auto OpenZip(const fs::path& path) {
  std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen64(path.c_str()), unzClose);
  if (!zip) Fail(kBadInput, "the zip is damaged");
  return zip;
}

std::string Unzip(const fs::path& path, const std::string& member) {
  const auto zip = OpenZip(path);
  int size =
      unzLocateFile(zip.get(), member.c_str(), 1) == UNZ_OK ? unzOpenCurrentFile(zip.get()) : -1;
  std::string bytes;
  std::array<char, 1 << 16> block;
  while (size >= 0 && (size = unzReadCurrentFile(zip.get(), block.data(), block.size())) > 0) {
    bytes.append(block.data(), size);
    CheckBytes(bytes.size(), kMaxPublishedBytes, member);
  }
  if (size < 0 || unzCloseCurrentFile(zip.get()) != UNZ_OK)
    Fail(kBadInput, "{} is damaged, encrypted, or not packed with deflate", member);
  return bytes;
}

void ReadBundle(const Bundle& bundle, const std::string& station, Draft& draft) {
  if (bundle.Has("stops.txt") || bundle.Has("pathways.txt"))
    return ReadGtfs(bundle, station, draft);
  if (!bundle.Has("unit.geojson"))
    Fail(kBadInput, "it has neither GTFS's stops.txt nor IMDF's unit.geojson");
  if (!station.empty()) Fail(kBadOption, "IMDF has one venue, so it takes no `station`");
  ReadImdf(bundle, draft);
}

}  // namespace

Bundle::Bundle(const fs::path& path) : path_(path) {
  std::error_code unlisted;
  if (fs::is_directory(path)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path, unlisted))
      members_[LowerName(entry.path())].push_back(entry.path().filename());
    return;
  }
  const auto zip = OpenZip(path);
  for (int status = unzGoToFirstFile(zip.get()); status == UNZ_OK;
       status = unzGoToNextFile(zip.get())) {
    std::array<char, 1024> name = {};
    unzGetCurrentFileInfo64(zip.get(), nullptr, name.data(), name.size() - 1, nullptr, 0, nullptr,
                            0);
    members_[LowerName(name.data())].emplace_back(name.data());
  }
}

std::string Bundle::Read(const std::string& name) const {
  if (!Has(name)) return "";
  const std::vector<std::string>& found = members_.at(name);
  if (found.size() > 1) Fail(kBadInput, "it has both {} and {}; give one", found[0], found[1]);
  return DecodeText(fs::is_directory(path_) ? ReadFile(path_ / found[0], kMaxPublishedBytes)
                                            : Unzip(path_, found[0]));
}

bool IsPublished(const fs::path& path) { return ContainerOf(path) != Container::kNone; }

void ReadPublished(const fs::path& path, const std::string& station, Draft& draft) {
  if (!fs::exists(path)) Fail(kNotFound, "{}: no such file", path.string());
  const auto text = [&] { return DecodeText(ReadFile(path, kMaxPublishedBytes)); };
  try {
    switch (ContainerOf(path)) {
      case Container::kNone:
        Fail(kBadInput, "it is not GTFS, OpenStreetMap, IMDF or Open-RMF");
      case Container::kBundle:
        ReadBundle(Bundle(path), station, draft);
        break;
      case Container::kFeedFile:
        ReadBundle(Bundle(fs::absolute(path).parent_path()), station, draft);
        break;
      case Container::kOsm:
        ReadOsm(ReadOsmFile(path), station, draft);
        break;
      case Container::kGeoJson:
        ReadOsm(ReadGeoJson(text()), station, draft);
        break;
      case Container::kRmf:
        if (!station.empty())
          Fail(kBadOption, "Open-RMF has one building, so it takes no `station`");
        ReadRmf(text(), draft);
    }
    if (draft.building.rooms.empty()) Fail(kBadInput, "it has no rooms, platforms or ways on foot");
  } catch (const YamlError& error) {
    Fail(kBadInput, "{}:{}: {}", path.string(), error.line(), error.what());
  } catch (const Error& error) {
    Fail(error.kind(), "{}: {}", path.string(), error.what());
  }
  for (Building::Room& room : draft.building.rooms) {
    if (room.site.empty()) room.site = station.empty() ? Printable(path.stem().string()) : station;
  }
}

}  // namespace placegraph
