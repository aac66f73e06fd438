#include "graph/map/map_file.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <set>

#include "graph/base/decode.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/files.hpp"
#include "graph/base/folder_lock.hpp"
#include "graph/base/hash.hpp"
#include "graph/base/json.hpp"
#include "graph/base/output.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "graph/scenes/limits.hpp"
#include "graph/scenes/views.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {
namespace {

namespace fs = std::filesystem;
using Json = OrderedJson;

constexpr size_t kMaxMapBytes = size_t{512} << 20;
constexpr size_t kMaxDepth = 8, kMaxKeys = 32;

// A misspelt key would otherwise be lost at the next write.
void ExpectKeys(const Json& json, std::initializer_list<std::string_view> keys) {
  if (!json.is_object()) Fail(kBadInput, "expected an object with {}", fmt::join(keys, ", "));
  for (const auto& member : json.items()) {
    if (std::ranges::count(keys, member.key()) == 0)
      Fail(kBadInput, "\"{}\" is none of {}", member.key(), fmt::join(keys, ", "));
  }
}

template <typename Value>
std::optional<Value> Optional(const Json& json, const char* key, const char* wanted) try {
  const auto found = json.find(key);
  if (found == json.end() || found->is_null()) return std::nullopt;
  return found->get<Value>();
} catch (const Json::exception&) {
  Fail(kBadInput, "\"{}\" must be {}", key, wanted);
}

std::string Text(const Json& json, const char* key) {
  return Optional<std::string>(json, key, "text in quotes").value_or("");
}

std::vector<std::string> Texts(const Json& json, const char* key) {
  using List = std::vector<std::string>;
  return Optional<List>(json, key, "a list of texts").value_or(List());
}

bool Flag(const Json& json, const char* key) {
  return Optional<bool>(json, key, "true or false").value_or(false);
}

std::optional<double> ReadTime(const Json& json, const char* key = "seen") {
  const std::string text = Text(json, key);
  return text.empty() ? std::nullopt : std::optional(ParseTime(text));
}

// Says in an error which item was at fault.
template <typename Read>
auto List(const Json& json, const char* key, Read read) {
  std::vector<decltype(read(json))> items;
  const auto found = json.find(key);
  if (found == json.end() || found->is_null()) return items;
  if (!found->is_array()) Fail(kBadInput, "\"{}\" must be a list", key);
  for (const Json& item : *found) {
    try {
      items.push_back(read(item));
    } catch (const Error& error) {
      const auto name = item.find("name");
      Fail(kBadInput, "{}, item {}{}: {}", key, items.size() + 1,
           name == item.end() ? "" : fmt::format(" ({})", name->dump()), error.what());
    }
  }
  return items;
}

Pose ReadPose(const Json& json) {
  ExpectKeys(json, {"x", "y", "z", "yaw"});
  const auto number = [&](const char* key) { return Optional<double>(json, key, "a number"); };
  const std::optional<double> x = number("x"), y = number("y");
  if (!x || !y) Fail(kBadInput, R"(a pose must have "x" and "y")");
  return {*x, *y, number("z").value_or(0), number("yaw").value_or(0)};
}

Building::Thing ReadObject(const Json& json) {
  if (json.is_string()) return {json.get<std::string>()};
  ExpectKeys(json, {"name", "count", "seen", "pose"});
  const double count = Optional<double>(json, "count", "a number").value_or(1);
  if (count < 1 || count > kMaxCount || count != std::floor(count))
    Fail(kBadInput, "\"count\" must be a whole number from 1 to {}", kMaxCount);
  Building::Thing object = {Text(json, "name"), static_cast<uint32_t>(count), ReadTime(json)};
  CheckObject({object.name});
  if (json.contains("pose") && !json["pose"].is_null()) object.pose = ReadPose(json["pose"]);
  return object;
}

Building::Notice ReadSign(const Json& json) {
  ExpectKeys(json, {"label", "text", "words", "direction", "seen"});
  const Sign sign =
      Normalised({.label = Text(json, "label"), .direction = Text(json, "direction")});
  return {sign.label, Text(json, "text"), Text(json, "words"), sign.direction, ReadTime(json)};
}

// In format 1 a view is only its values.
Building::View ReadView(const Json& json) {
  if (json.is_string()) return ReadView({{"model", kSmallRoomView}, {"values", json}});
  ExpectKeys(json, {"model", "seen", "values"});
  Building::View view = {Text(json, "model"), {}, ReadTime(json)};
  const std::string hex = Text(json, "values");
  for (size_t at = 0; at + 2 <= hex.size(); at += 2) {
    uint8_t byte = 0;
    if (std::from_chars(&hex[at], &hex[at + 2], byte, 16).ptr != &hex[at + 2]) break;
    view.values.push_back(static_cast<int8_t>(byte));
  }
  if (view.values.size() != ViewKindOf(view.model).length || hex.size() != 2 * view.values.size())
    Fail(kBadInput, "the view is damaged; remove it");
  return view;
}

Building::Room ReadRoom(const Json& json) {
  ExpectKeys(json, {"name", "scene", "inferred_scene", "taught", "level", "position", "node",
                    "origins", "objects", "poses", "signs", "views", "no_wheelchairs", "id", "site",
                    "level_name", "waypoint", "renamed", "outline"});
  using Outline = decltype(Building::Room::outline);
  const std::string given = Text(json, "scene");
  return {Text(json, "name"),
          given.empty() ? Text(json, "inferred_scene") : given,
          !given.empty(),
          List(json, "objects", ReadObject),
          List(json, "signs", ReadSign),
          List(json, "views", ReadView),
          Optional<std::array<double, 3>>(json, "position", "[x, y, z]"),
          Text(json, "node"),
          Optional<double>(json, "level", "a number"),
          Texts(json, "origins"),
          Flag(json, "taught"),
          List(json, "poses", ReadPose),
          Flag(json, "no_wheelchairs"),
          Text(json, "id"),
          Text(json, "site"),
          Text(json, "level_name"),
          Flag(json, "waypoint"),
          Flag(json, "renamed"),
          Optional<Outline>(json, "outline", "a list of [x, y]").value_or(Outline())};
}

Building ReadBuilding(const Json& json) {
  const auto version = Optional<int>(json, kMapVersionKey.data(), "a number");
  if (!version) Fail(kBadInput, "a map must have \"{}\": {}", kMapVersionKey, kMapVersion);
  if (version < 1 || version > kMapVersion)
    Fail(kDamaged, "the map has format {}, and this release reads up to {}", *version, kMapVersion);
  ExpectKeys(json,
             {kMapVersionKey, "rooms", "connections", "sources", "published", "credit", "origin"});
  Building building = {List(json, "rooms", ReadRoom)};
  NameMap<size_t> numbers;
  for (size_t i = 0; i < building.rooms.size(); ++i) numbers[RoomKey(building.rooms[i].name)] = i;
  building.connections = List(json, "connections", [&](const Json& link) {
    ExpectKeys(link, {"from", "to", "distance", "via", "kind", "one_way", "seconds", "poses",
                      "has_steps", "no_wheelchairs", "signposted", "signposted_back",
                      "closed_until", "id", "rise", "straight", "edited"});
    const auto end = [&](const char* key) {
      const size_t* number = Find(numbers, RoomKey(Text(link, key)));
      return number ? *number : RoomNamed(building, Text(link, key));
    };
    const std::string kind = Text(link, "kind");
    Building::Connection way = {end("from"),
                                end("to"),
                                Optional<double>(link, "distance", "a number of metres"),
                                Text(link, "via"),
                                kind.empty() ? std::nullopt : std::optional(WayKindNamed(kind)),
                                Flag(link, "one_way"),
                                Optional<double>(link, "seconds", "a number")};
    if (const std::vector<Pose> ends = List(link, "poses", ReadPose); !ends.empty()) {
      if (ends.size() != 2) Fail(kBadInput, "a connection's \"poses\" are its two ends");
      way.poses = {ends[0], ends[1]};
    }
    way.has_steps = Flag(link, "has_steps");
    way.bars_wheelchairs = Flag(link, "no_wheelchairs");
    way.signposts = {Text(link, "signposted"), Text(link, "signposted_back")};
    way.closed_until = ReadTime(link, "closed_until");
    way.id = Text(link, "id");
    way.rise = std::clamp(Optional<int>(link, "rise", "1 or -1").value_or(0), -1, 1);
    way.is_straight = Flag(link, "straight");
    way.is_edited = Flag(link, "edited");
    Classify(way, building);
    return way;
  });
  building.sources = Texts(json, "sources");
  building.published = Text(json, "published");
  building.credit = Text(json, "credit");
  building.origin = Optional<std::array<double, 2>>(json, "origin", "[longitude, latitude]");
  CheckBuilding(building);
  return building;
}

// Refuses what the parser would lose or be slow on. Its own callbacks take quadratic time.
struct ShapeCheck final : Json::json_sax_t {
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  // The parser reports it.
  bool parse_error(size_t /*at*/, const string_t& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;
  }
  bool start_object(size_t /*size*/) override { return Enter(); }
  bool start_array(size_t /*size*/) override { return Enter(); }
  bool end_object() override { return Leave(); }
  bool end_array() override { return Leave(); }
  bool key(string_t& name) override {
    if (!keys.back().insert(name).second) Fail(kBadInput, "\"{}\" is given twice", name);
    if (keys.back().size() > kMaxKeys) Fail(kBadInput, "it has more keys than a map has");
    return true;
  }

  bool Enter() {
    keys.emplace_back();
    if (keys.size() > kMaxDepth) Fail(kBadInput, "it is nested more deeply than a map is");
    return true;
  }
  bool Leave() {
    keys.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> keys;  // At each depth.
};

// A writer that was killed leaves its file, which may hold a room that is forgotten later.
void RemoveStaleCopies(const fs::path& map) {
  const std::string start = map.filename().string() + '.';
  std::error_code unlisted;
  for (const fs::directory_entry& entry : fs::directory_iterator(map.parent_path(), unlisted)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(start) || !name.ends_with(kStagedSuffix)) continue;
    const std::string attempt = fs::path(name).stem().string().substr(start.size() - 1);
    if (attempt.size() > 1 && ParseInteger<int>(attempt.substr(1)))
      fs::remove(entry.path(), unlisted);
  }
}

}  // namespace

std::string TimeText(double seconds) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(static_cast<std::time_t>(seconds)));
}

double ParseTime(const std::string& given) {
  std::string text = given;
  // Parts of a second, as in 08:30:00.123Z.
  if (const size_t point = text.find('.');
      point != std::string::npos && point == text.find(':') + 6)
    text.erase(point, text.find_first_not_of("0123456789", point + 1) - point);
  for (const char* format : {"%FT%T%z", "%F %T%z", "%FT%T", "%F %T", "%F %R", "%F"}) {
    std::tm time = {};
    const char* end = strptime(text.c_str(), format, &time);
    const long offset = time.tm_gmtoff;
    const int day = time.tm_mday;
    const auto seconds = static_cast<double>(timegm(&time) - offset);
    if (end != nullptr && *end == '\0' && time.tm_mday == day) return seconds;
  }
  Fail(kBadInput, "\"{}\" is no time; write it as 2027-01-31T08:30:00Z, or 2027-01-31", given);
}

Building MapFromJson(std::string_view json, const std::string& origin) try {
  ShapeCheck check;
  Json::sax_parse(json, &check);
  return ReadBuilding(Json::parse(json));
} catch (const Json::exception& error) {
  const std::string_view what = error.what();
  Fail(kBadInput, "{}: {}", origin, what.substr(what.find("] ") + 2));
} catch (const Error& error) {
  Fail(error.kind(), "{}: {}", origin, error.what());
}

bool IsMapFile(const fs::path& path) {
  // An editor may have sorted the keys, so the version may lie behind the connections.
  constexpr size_t kStart = 4096;
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) return false;
  std::string start = ReadStart(path, kStart);
  // Keeping only ASCII makes this work in any encoding.
  std::erase_if(start, [](unsigned char c) { return c <= ' ' || c > '~'; });
  return start.find(fmt::format("\"{}\"", kMapVersionKey)) != std::string::npos ||
         start.starts_with("{\"connections\":") || start.starts_with("{\"rooms\":");
}

Building ReadMapFile(const fs::path& path) {
  return MapFromJson(DecodeText(ReadFile(path, kMaxMapBytes)), path.string());
}

void ChangeMapFile(const fs::path& path, const std::function<void(Building&)>& change) {
  // Through a link, the file that it leads to is replaced.
  const fs::path real = fs::weakly_canonical(fs::absolute(path));
  FolderLock lock(real.parent_path());  // Not on the file, which is replaced.
  lock.Lock();
  RemoveStaleCopies(real);
  const bool is_map = IsMapFile(real);
  CheckOutput(path, {"a map", is_map ? std::string_view() : kMapVersionKey});
  Building building = is_map ? ReadMapFile(path) : Building();
  change(building);
  CheckBuilding(building);
  const std::string json = MapToJson(building);
  if (json.size() > kMaxMapBytes) Fail(kBadInput, "a map holds at most {} MB", kMaxMapBytes >> 20);
  WriteFile(real, json);
}

}  // namespace placegraph
