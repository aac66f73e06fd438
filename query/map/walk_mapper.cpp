#include "query/map/walk_mapper.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "graph/map/poses.hpp"
#include "graph/map/rooms.hpp"
#include "query/map/recogniser.hpp"
#include "query/map/sightings.hpp"
#include "query/map/walked_way.hpp"

namespace placegraph {
namespace {

// With poses, a stay is matched in parts of this length, in metres. A room that would be longer or
// higher than this becomes several, so that routes through it have their true lengths.
constexpr double kPartLength = 2.5, kMaxRoomLength = 15, kMaxRoomRise = 1;
// A part has few views, so it must fit another room than its stay's by this much more.
constexpr float kPartMargin = 0.5F;

struct Part {
  std::span<const Moment> moments;
  std::vector<Pose> poses;
  std::optional<size_t> room;
};

std::vector<Part> PartsByPoses(const Stay& stay) {
  std::vector<Part> parts(1);
  auto begin = stay.moments.begin();
  for (auto moment = begin; moment != stay.moments.end(); ++moment) {
    const std::vector<Pose>& poses = parts.back().poses;
    if (moment->pose && !poses.empty() && Distance(poses[0], *moment->pose) > kPartLength)
      parts.emplace_back(), begin = moment;
    if (moment->pose) AddPose(*moment->pose, parts.back().poses);
    parts.back().moments = {begin, moment + 1};
  }
  return parts;
}

bool Fits(const Part& part, const Building::Room& room) {
  return part.poses.empty() || std::ranges::all_of(room.poses, [&](const Pose& pose) {
           return GroundDistance(pose, part.poses[0]) <= kMaxRoomLength &&
                  std::abs(pose.z - part.poses[0].z) <= kMaxRoomRise;
         });
}

// In a doorway, a camera that is on the move sees the other room.
bool MayShowNextRoom(std::span<const Moment> moments, size_t index) {
  constexpr size_t kMinMoments = 5;
  return moments.size() >= kMinMoments && moments[index].has_moved &&
         (index + 1 == moments.size() || (index == 0 && moments[1].has_moved));
}

// What passed for a false detection in a whole stay is one in its part too. And a thing keeps the
// pose from which the stay saw it best, if that is in the part's room.
void KeepAsInStay(const Building::Room& stay, const Building::Room& room, Building::Room& part) {
  std::vector<Building::Thing> kept;
  for (Building::Thing& object : part.objects) {
    const auto whole = std::ranges::find(stay.objects, object.name, &Building::Thing::name);
    if (whole == stay.objects.end()) continue;
    const auto earlier = std::ranges::find(room.objects, object.name, &Building::Thing::name);
    if (earlier != room.objects.end() && earlier->pose == whole->pose) object.pose = whole->pose;
    kept.push_back(std::move(object));
  }
  part.objects = std::move(kept);
}

class WalkMapper {
 public:
  WalkMapper(const Classifier& classifier, std::span<const Moment> walk, double ended,
             Building& building)
      : building_(building),
        began_(ended - walk.back().time),
        stays_(FindStays(walk)),
        seen_(SeenInEach(stays_)),
        known_(classifier, {std::shared_ptr<void>(), &building}, seen_) {}

  void Run() {
    const size_t old_rooms = building_.rooms.size();
    for (size_t i = 0; i < stays_.size(); ++i) Add(stays_[i], seen_[i]);
    for (Building::Room& room : std::span(building_.rooms).subspan(old_rooms))
      PlaceAmongPoses(room);
  }

 private:
  double DateOf(const Moment& moment) const { return std::round(began_ + moment.time); }

  Building::Room SeenIn(std::span<const Moment> moments, const std::string& scene) const {
    Sightings sightings;
    for (const Moment& moment : moments) {
      sightings.AddTime(moment.shows_place ? moment.seconds : 0, moment.pose);
      for (const auto& [object, seconds] : moment.objects)
        sightings.Add(object, DateOf(moment), moment.pose, seconds);
      for (const SignMeaning& sign : moment.signs) sightings.Add(sign, DateOf(moment));
      if (MayShowNextRoom(moments, &moment - moments.data())) continue;
      for (const Building::View& view : moment.views)
        sightings.Add(Building::View{view.model, view.values, DateOf(moment)});
    }
    Building::Room seen = sightings.ToRoom();
    seen.scene = scene;
    return seen;
  }

  std::vector<Building::Room> SeenInEach(std::span<const Stay> stays) const {
    std::vector<Building::Room> seen;
    for (const Stay& stay : stays) seen.push_back(SeenIn(stay.moments, stay.scene));
    return seen;
  }

  // Without poses. A part is in its stay's room, unless it is surely in another.
  std::vector<Part> RecogniseByViews(const Stay& stay) {
    const std::optional<size_t> whole = recogniser_.Recognise({}, driven_);
    if (stay.parts.size() < 2 || stay.plate || stay.ride != WayKind::kLevel)
      return {{stay.moments, {}, whole}};
    std::vector<Part> parts;
    for (const std::span<const Moment> moments : stay.parts) {
      recogniser_.Compare(SeenIn(moments, stay.scene));
      const std::optional<size_t> own = recogniser_.Recognise({}, driven_, kPartMargin);
      const std::optional<size_t> room = own ? own : whole;
      if (parts.empty() || parts.back().room != room) parts.push_back({moments, {}, room});
      parts.back().moments = {parts.back().moments.begin(), moments.end()};
    }
    return parts;
  }

  // A part that is not recognised is in the room of the part after it, if it fits.
  std::vector<Part> RecogniseByPoses(const Stay& stay) {
    std::vector<Part> parts = PartsByPoses(stay);
    for (Part& part : parts) part.room = recogniser_.Recognise(part.poses, driven_);
    for (size_t i = parts.size() - 1; i-- > 0;) {
      const std::optional<size_t> next = parts[i + 1].room;
      if (!parts[i].room && next && Fits(parts[i], building_.rooms[*next])) parts[i].room = next;
    }
    return parts;
  }

  size_t AddRoom(const Stay& stay) {
    const std::string plate =
        stay.plate ? PlateName(known_.classifier().resolver(), *stay.plate) : "";
    building_.rooms.push_back({namer_.Next(plate.empty() ? stay.scene : plate)});
    return building_.rooms.size() - 1;
  }

  void Add(const Stay& stay, const Building::Room& seen) {
    if (stay.follows_break) last_.reset(), last_pose_.reset();
    recogniser_.Begin(stay, last_);
    recogniser_.Compare(seen);
    const std::vector<Part> parts =
        seen.poses.empty() ? RecogniseByViews(stay) : RecogniseByPoses(stay);
    std::optional<size_t> open;  // The room of the parts that were not recognised.
    for (const Part& part : parts) {
      const bool is_first = &part == parts.data();
      if (!part.room && !(open && Fits(part, building_.rooms[*open]))) open = AddRoom(stay);
      if (part.room && !part.poses.empty()) open = part.room;
      const size_t room = part.room.value_or(open.value_or(0));
      Building::Room own = parts.size() == 1 ? seen : SeenIn(part.moments, stay.scene);
      KeepAsInStay(seen, building_.rooms[room], own);
      own.level = stay.floor;
      if (const auto& plate = stay.plate; plate && is_first)
        own.signs.push_back({plate->sign, plate->text, plate->words, "", DateOf(stay.moments[0])});
      if (&part == &parts.back())
        std::ranges::copy(SeenIn(stay.way_out, "").signs, std::back_inserter(own.signs));
      MergeRoom(own, building_.rooms[room]);
      known_.Update(room);
      const double start = part.moments[0].time;
      MoveTo(room, part,
             is_first                                       ? stay.way_in
             : ShowsStairsOnWay(stay.moments, start, start) ? WayKind::kStairs
                                                            : WayKind::kUnknown,
             is_first && stay.follows_climb);
    }
  }

  void MoveTo(size_t room, const Part& part, WayKind way, bool is_measured) {
    if (last_ && last_ != room) {
      Building::Connection link = {.from = *last_, .to = room, .kind = way};
      if (last_pose_ && !part.poses.empty()) link.poses = {*last_pose_, part.poses[0]};
      AddWalkedWay(link, is_measured, building_);
    }
    last_ = room;
    if (part.poses.empty()) last_pose_.reset();
    for (const Moment& moment : part.moments) {
      if (!moment.pose) continue;
      driven_ += Distance(last_pose_.value_or(*moment.pose), *moment.pose);
      last_pose_ = moment.pose;
    }
    recogniser_.SetVisited(room, driven_);
  }

  Building& building_;
  double began_;
  std::vector<Stay> stays_;
  std::vector<Building::Room> seen_;
  KnownRooms known_;
  Recogniser recogniser_{known_};
  RoomNamer namer_{building_};
  std::optional<size_t> last_;
  std::optional<Pose> last_pose_;
  double driven_ = 0;
};

}  // namespace

void MapWalk(const Classifier& classifier, std::span<const Moment> walk, double ended,
             Building& building) {
  if (!walk.empty()) WalkMapper(classifier, walk, ended, building).Run();
}

}  // namespace placegraph
