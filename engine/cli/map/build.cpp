#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <set>
#include <utility>

#include "engine/api/map/input_kind.hpp"
#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/map/commands.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/map/drawing.hpp"
#include "graph/map/map_file.hpp"
#include "graph/map/rooms.hpp"

namespace placegraph::cli {
namespace {

// What `map build` and `map teach` share.
class AddingCommand : public Command {
 public:
  explicit AddingCommand(std::shared_ptr<MediaReader> media) : media_(std::move(media)) {}

  int Run() override {
    const std::optional<double> time =
        time_.empty() ? std::nullopt : std::optional(ParseTime(time_));
    // A sighting in the future would outrank every true one. A day allows for time zones.
    constexpr double kDay = 86'400;
    if (time > static_cast<double>(std::time(nullptr)) + kDay)
      Fail(kBadOption, "--time {} is in the future", time_);
    for (const std::string& path : inputs_) {
      if (media_ && !IsPublishedMap(path) && media_->IsMedia(path, reading_.Get().topic))
        media_paths_.insert(path);
    }
    const Engine engine = media_paths_.empty()
                              ? Engine(engine_.Get())
                              : media_->Open(engine_.Get(), reading_.Get().min_score);
    std::string summary;
    ChangeMap(map_, [&](Building& building) {
      MapEditor editor(building, engine, time);
      summary = Add(editor, building);
      summary += fmt::format("{} has {}.", map_, SizeText(building));
    });
    std::ranges::for_each(lines_, PrintLine);
    PrintLine(summary);
    return 0;
  }

 protected:
  Options DeclareShared() {
    return Options{
               Required({"--map", &map_, "The map's file. It is made if there is none", "FILE"}),
               {"--time", &time_, "When this was seen, as 2026-01-31T08:30:00Z (default: now)",
                "TIME"}} +
           (media_ ? media_->Declare() : Options()) + engine_.Declare() + reading_.Declare();
  }

  // Returns the start of the summary.
  virtual std::string Add(MapEditor& editor, const Building& building) = 0;

  bool IsMedia(const std::string& path) const { return media_paths_.contains(path); }
  MapEditor::Frames MediaFrames(const std::string& path) const {
    return media_->Frames(path, reading_.Get().topic);
  }

  std::shared_ptr<MediaReader> media_;
  std::vector<std::string> inputs_;
  std::vector<std::string> lines_;  // Printed before the summary.
  ReadArguments reading_;

 private:
  std::string map_, time_;
  std::set<std::string> media_paths_;
  EngineArguments engine_;
};

class BuildCommand : public AddingCommand {
 public:
  using AddingCommand::AddingCommand;

  Options Declare() override {
    return Options{Required({"INPUT", &inputs_,
                             "Published maps (GTFS, OpenStreetMap, IMDF, Open-RMF), scene graphs, "
                             "files of rooms, and walks as detections, video or bags"}),
                   {"--station", &station_,
                    "Take only this one from a GTFS feed or from OpenStreetMap", "ID|NAME"},
                   {"--as",
                    &input_,
                    "What the observations are (default: a walk if they are moments apart)",
                    "",
                    {"rooms", "walk"}},
                   {"--fps", &fps_, "The frame rate, for frames with no time (default: 30)", "N"}} +
           DeclareShared();
  }

 private:
  std::string Add(MapEditor& editor, const Building& building) override {
    using enum MapEditor::Input;
    std::vector<std::string> published;
    std::ranges::copy_if(inputs_, std::back_inserter(published), IsPublishedMap);
    if (published.empty() && !station_.empty())
      published = inputs_;  // Their reader says what is wrong.
    for (const std::string& path : published) {
      std::ranges::move(editor.Import(path, station_), std::back_inserter(lines_));
      std::erase(inputs_, path);
    }
    if (inputs_.empty()) return "";
    const MapEditor::Input input = input_.empty() ? kTold : input_ == "walk" ? kWalk : kRooms;
    const size_t rooms = building.rooms.size(), sources = building.sources.size();
    std::vector<std::filesystem::path> files;
    for (const std::string& path : inputs_) {
      if (!IsMedia(path)) files.emplace_back(path);
      if (IsMedia(path) && input == kRooms)
        Fail(kBadOption, "{}: pictures of one room go to `map teach`", path);
    }
    const auto kinds = editor.AddFiles(files, reading_.Get(), input, fps_);
    AddMedia(editor);
    std::string summary;
    auto kind = kinds.begin();
    for (const std::string& path : inputs_) {
      const bool is_walk = IsMedia(path) || *kind++ == kWalk;
      summary += fmt::format("Read {} as {}. ", path, is_walk ? "a walk" : "rooms");
    }
    summary += building.sources.size() == sources
                   ? "The map has had that before, so nothing changes. "
                   : Plural(building.rooms.size() - rooms, "new room") + ". ";
    if (building.rooms.empty())
      Fail(kBadInput,
           "no room was in view for long enough; for a file of rooms add --as rooms, and for "
           "photographs use `map teach`");
    return summary;
  }

  // A recording whose times go on in the next file is one walk.
  void AddMedia(MapEditor& editor) const {
    auto path = inputs_.begin();
    MapEditor::Frames frames;
    std::optional<Frame> next;
    // Returns whether the next frame is of the same walk.
    const auto advance = [&](std::optional<double> last) {
      if ((next = frames ? frames() : std::nullopt)) return true;
      for (; !next && path != inputs_.end(); ++path) {
        if (IsMedia(*path)) next = (frames = MediaFrames(*path))();
      }
      return next && next->t > last && IsContinued(last, next->t);
    };
    for (advance({}); next;) {
      editor.AddWalk([&, goes_on = true]() mutable -> std::optional<Frame> {
        if (!goes_on) return std::nullopt;
        std::optional<Frame> frame = std::exchange(next, std::nullopt);
        goes_on = advance(frame ? frame->t : std::nullopt);
        return frame;
      });
    }
  }

  std::string input_, station_;
  double fps_ = Tracker::kUsualFrameRate;
};

class TeachCommand : public AddingCommand {
 public:
  using AddingCommand::AddingCommand;

  Options Declare() override {
    return Options{{"IMAGE|FILE", &inputs_, "Photographs, videos or observations of the room"},
                   Required({"--room", &room_, "Its name", "NAME"}),
                   {"--scene", &scene_, "Its kind (default: inferred)", "KIND"},
                   {"--level", &level_, "Its floor, such as 0, 3 or -1", "N"}} +
           DeclareShared();
  }

 private:
  MapEditor::Frames FramesOf(const std::string& path) const {
    if (IsMedia(path)) return MediaFrames(path);
    std::vector<Frame> frames;
    ReadObservations({path}, reading_.Get(), [&](Record& record) {
      frames.push_back({record.observation.objects,
                        record.observation.signs,
                        record.observation.looks,
                        record.observation.t,
                        {},
                        record.observation.pose});
    });
    return [frames, next = size_t{0}]() mutable {
      return next < frames.size() ? std::optional(std::move(frames[next++])) : std::nullopt;
    };
  }

  std::string Add(MapEditor& editor, const Building& building) override {
    if (inputs_.empty() && scene_.empty() && !level_)
      Fail(kBadOption, "give photographs or frames of the room, --scene or --level");
    auto path = inputs_.begin();
    MapEditor::Frames frames;
    editor.Teach(
        room_,
        [&]() -> std::optional<Frame> {
          for (;; frames = FramesOf(*path++)) {
            if (std::optional<Frame> frame = frames ? frames() : std::nullopt) return frame;
            if (path == inputs_.end()) return std::nullopt;
          }
        },
        scene_);
    if (level_) editor.SetLevel(room_, *level_);
    const Building::Room& room = building.rooms[RoomNamed(building, room_)];
    return fmt::format("{}: {}, with {} and {}. ", room.name,
                       room.scene.empty() ? "of no known kind" : KindText(room),
                       Plural(room.objects.size(), "object"), Plural(CountRoomViews(room), "view"));
  }

  std::string room_, scene_;
  std::optional<double> level_;
};

}  // namespace

std::unique_ptr<Command> MakeMapBuild(std::shared_ptr<MediaReader> media) {
  return std::make_unique<BuildCommand>(std::move(media));
}

std::unique_ptr<Command> MakeMapTeach(std::shared_ptr<MediaReader> media) {
  return std::make_unique<TeachCommand>(std::move(media));
}

}  // namespace placegraph::cli
