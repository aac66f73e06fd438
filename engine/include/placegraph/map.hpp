#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "placegraph/building.hpp"
#include "placegraph/message.hpp"
#include "placegraph/placegraph.hpp"
#include "placegraph/read.hpp"

// Maps of buildings. Link placegraph::map. Every call fails by throwing placegraph::Error. Rooms
// may be named in any spelling; one that the map lacks is kNotFound, with suggestions. Times are
// seconds since 1970.
namespace placegraph {

// A map's file; a published map; or any file of observations, each of which is then a room that its
// id names.
std::shared_ptr<const Building> ReadMap(const std::filesystem::path& path,
                                        const ReadOptions& options = {});

struct WayOptions {
  std::optional<WayKind> kind;  // By default what its name says.
  bool is_one_way = false;
  std::optional<double> seconds;
};

// Changes a building, which must outlive it. The engine classifies its rooms.
class MapEditor {
 public:
  // kTold detects it: close timestamps mean a walk.
  enum class Input { kTold, kRooms, kWalk, kPublished };

  // Gives the next frame, or nothing at the end.
  using Frames = std::function<std::optional<Frame>()>;

  // `time` is when the objects were seen, unless their frames have dates. By default it is now.
  explicit MapEditor(Building& building, Engine engine = Engine(), std::optional<double> time = {});

  // A scene graph, a file of rooms, a walk, or a published map. Rooms that the map has already are
  // updated. An input that it has had before changes nothing. Returns which kind of input it was,
  // and throws kBadInput if that cannot be told.
  Input AddFile(const std::filesystem::path& path, const ReadOptions& options = {},
                Input input = Input::kTold, double frames_per_second = Tracker::kUsualFrameRate);
  // The same for several. A walk whose times go on in the next file is one walk.
  std::vector<Input> AddFiles(std::span<const std::filesystem::path> paths,
                              const ReadOptions& options = {}, Input input = Input::kTold,
                              double frames_per_second = Tracker::kUsualFrameRate);
  void AddWalk(const Frames& frames, double frames_per_second = Tracker::kUsualFrameRate);

  // GTFS pathways, OpenStreetMap, IMDF or Open-RMF. `station` chooses one by its id or name.
  // Returns sentences on what was read, what was left out and what does not connect. A map takes
  // one source, and later states of it.
  std::vector<std::string> Import(const std::filesystem::path& path,
                                  const std::string& station = {});

  // Makes the room if it is new. `scene` gives its kind.
  void Teach(const std::string& room, const Frames& frames, std::string_view scene = {});

  // `via` is its name, such as "back stairs".
  void Connect(std::string_view from, std::string_view to, std::optional<double> distance = {},
               const std::string& via = {}, const WayOptions& way = {});
  void Rename(std::string_view room, const std::string& name);
  // `other` becomes a part of `room`. Throws kBadInput if the map would lose steps by that.
  void Join(std::string_view room, std::string_view other);
  void Forget(std::string_view room);
  void SetLevel(std::string_view room, double level);

  // No route takes the way until then, or with no time until it is opened. `way` is its name or
  // id, or a place at one end of a lift, an escalator or stairs. Both return how many connections
  // that is.
  size_t Close(std::string_view way, std::optional<double> until = {});
  size_t Open(std::string_view way);

 private:
  Building& building_;
  Engine engine_;
  double time_;
  bool is_time_given_;
};

// Whether MapEditor::Import takes it.
bool IsPublishedMap(const std::filesystem::path& path);

// Hands `change` the stored map, or an empty one, and stores the result whole or not at all.
// Writers take turns, and readers see the old map or the new. No other kind of file is replaced.
void ChangeMap(const std::filesystem::path& path, const std::function<void(Building&)>& change);

// As its file holds it.
std::string ToJson(const Building& building);

// Writes a picture if `path` ends in .svg, and else a page, with the route on it if there is one.
// Replaces only an earlier one.
struct Route;
void DrawMap(const Building& building, const std::filesystem::path& path,
             const Route* route = nullptr);

// "geojson", or "nav2" for the graph of Nav2's route server, which holds one level. Only the rooms
// that have positions are in it.
std::string ExportMap(const Building& building, std::string_view format,
                      std::optional<double> level = {});

// A sentence for each change.
std::vector<std::string> Diff(const Building& before, const Building& after);

// Copies a Spark-DSG file with its rooms named from the map. Returns how many were named.
size_t LabelSceneGraph(const Building& building, const std::filesystem::path& scene_graph,
                       const std::filesystem::path& copy, const ReadOptions& options = {});

struct SearchOptions {
  std::string from;                   // With a room, the order is by probability per metre.
  std::vector<std::string> searched;  // Rooms to leave out.
  std::vector<std::string> avoid;     // As for a route.
  size_t top = 10;                    // 0 for all.
  std::optional<double> now;
};

struct Search {
  struct Place {
    std::string room;
    std::string scene;       // May be empty.
    double probability = 0;  // That the room holds one. They need not add up to 1.
    std::string reason;
    std::optional<double> distance;  // If every part of the way has one.
    bool is_reachable = true;
    std::optional<Pose> pose;  // From which it was seen.
  };

  std::string object;
  bool is_known = false;     // To the graph or the map. Otherwise the fullest rooms come first.
  std::vector<Place> rooms;  // The best first.
};

struct Route {
  struct Step {
    std::string room;  // The one that it leads into.
    std::optional<double> distance;
    std::string via;
    WayKind kind = WayKind::kLevel;
    std::string id;            // The room's in its source, such as a `stop_id`. May be empty.
    std::optional<Pose> pose;  // Where it ends. A robot has stood there.
    std::string way_id;        // Of the connection, in a published map.
    std::string signposted;    // What the signs for it say. May be empty.
  };

  // False if the map has no way there. The steps then lead to a sign for it, if there is one.
  bool is_found = false;
  std::string room;  // Where the steps end.
  std::vector<Step> steps;
  std::optional<double> distance;      // If every step has one.
  std::vector<std::string> sentences;  // To be spoken, in order. Never empty.
  std::vector<Message> messages;       // The same, before they are worded.
  // Stairs are avoided, but the only route takes a way of no known kind. Its first sentence says
  // so.
  bool may_have_steps = false;
  std::string start;  // The room that it starts in.
};

// Searches and routes over an engine's map. Any number of threads may use one.
class Navigator {
 public:
  // Gives the embedding of words that are no built-in name, as EmbedThing of see.hpp does.
  using EmbedWords = std::function<std::vector<float>(std::string_view words)>;

  // Without `embed`, a map's views are searched only for the built-in names. Throws kBadOption if
  // the engine has no map.
  explicit Navigator(Engine engine, EmbedWords embed = {});

  Search Where(std::string_view object, const SearchOptions& options = {}) const;

  // `to` is a room, a kind of room, or an object. `avoid` holds rooms, kinds of room, kinds of
  // way and named ways; "stairs" stands for escalators too.
  Route FindRoute(std::string_view from, std::string_view to,
                  std::span<const std::string> avoid = {}) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

// One line of JSON each, without the line end.
std::string ToJson(const Search& search);
std::string ToJson(const Route& route);

}  // namespace placegraph
