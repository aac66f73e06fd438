#include "query/map/known_rooms.hpp"

#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "graph/scenes/list_reader.hpp"
#include "graph/scenes/views.hpp"

namespace placegraph {
namespace {

constexpr int kScenesPerRoom = 8;
// The weight of the scene that the map states. The room's objects decide the rest.
constexpr float kGivenSceneWeight = 0.9F, kInferredSceneWeight = 0.5F;

// The last word is the head noun, so a match on only the earlier words is an accessory.
bool IsAccessory(const NameResolver& resolver, std::string_view name, NameResolver::Match match) {
  if (match.kind != NameResolver::Match::Kind::kGuessed) return false;
  const std::string words = Words(name);
  const auto before_last = resolver.FindObject(std::string_view(words).substr(0, words.rfind(' ')));
  return words.find(' ') != std::string::npos && before_last &&
         before_last->object == match.object &&
         words.find_first_of("0123456789", words.rfind(' ')) == std::string::npos;
}

std::shared_ptr<const Building> Checked(std::shared_ptr<const Building> building) {
  CheckBuilding(*building);
  return building;
}

}  // namespace

KnownRooms::KnownRooms(const Classifier& classifier, std::shared_ptr<const Building> building,
                       std::span<const Building::Room> coming)
    : classifier_(classifier),
      building_(Checked(std::move(building))),
      rooms_(building_->rooms.size()),
      small_views_(kSmallRoomView, classifier.fitted().small_views, building_->rooms, coming),
      large_views_(kLargeRoomView, classifier.fitted().large_views, building_->rooms, coming) {
  for (size_t number = 0; number < rooms_.size(); ++number) Resolve(number);
  for (const Building::Connection& link : building_->connections) {
    rooms_[link.from].neighbours.push_back(link.to);
    rooms_[link.to].neighbours.push_back(link.from);
  }
}

void KnownRooms::Update(size_t number) {
  rooms_.resize(building_->rooms.size());
  Resolve(number);
  for (ViewMatcher* views : {&small_views_, &large_views_})
    views->Set(number, building_->rooms[number]);
}

void KnownRooms::Resolve(size_t number) {
  const Building::Room& stored = building_->rooms[number];
  Room& room = rooms_[number];
  for (const Building::Thing& object : std::span(stored.objects).subspan(room.names.size())) {
    Name& name = names_[room.names.emplace_back(InternName(object.name))];
    name.locations.emplace_back(number, room.names.size() - 1);
    room.objects.insert(room.objects.end(), name.categories.begin(), name.categories.end());
  }
  std::ranges::sort(room.objects);
  room.objects.erase(std::unique(room.objects.begin(), room.objects.end()), room.objects.end());
  Classify(stored, room);
  for (const Building::Notice& sign : std::span(stored.signs).subspan(room.signs.size()))
    room.signs.push_back(Interpret(ToSign(sign)));
  room.way = WayKindOfRoom(stored, room.scene);
}

uint32_t KnownRooms::InternName(const std::string& name) {
  const auto [known, is_new] = name_ids_.try_emplace(SpellingKey(name), names_.size());
  if (!is_new) return known->second;
  const NameResolver& resolver = classifier_.resolver();
  const auto matches = ReadList(resolver, std::array{std::string_view(name)})[0].matches;
  names_.push_back(matches.empty() ? Name()
                                   : Name{matches[0].object, resolver.Categories(matches[0].object),
                                          IsAccessory(resolver, name, matches[0])});
  return known->second;
}

void KnownRooms::Classify(const Building::Room& stored, Room& room) const {
  const NameResolver& resolver = classifier_.resolver();
  // The graph's own names take the resolver's fast path.
  std::vector<Object> objects;
  for (size_t i = 0; i < room.names.size(); ++i) {
    if (const std::optional<ObjectId> object = names_[room.names[i]].object)
      objects.push_back({resolver.graph().objects[*object].name, stored.objects[i].count});
  }
  const Answer answer = classifier_.Query(Evidence(objects), {kScenesPerRoom});
  room.scene = stored.scene.empty() && answer.confidence >= kMinSceneConfidence ? answer.scene
                                                                                : stored.scene;
  room.kinds.clear();
  float left = 1;
  if (const std::optional<SceneId> stated = resolver.FindScene(stored.scene)) {
    left = answer.ranking.empty()
               ? 0
               : 1 - (stored.is_scene_given ? kGivenSceneWeight : kInferredSceneWeight);
    room.kinds.push_back({*stated, 1 - left});
  }
  double total = 0;
  for (const Answer::Candidate& place : answer.ranking) total += place.probability;
  for (const Answer::Candidate& place : answer.ranking) {
    if (total > 0)
      room.kinds.push_back(
          {resolver.Scene(place.scene), static_cast<float>(left * place.probability / total)});
  }
}

const KnownRooms::Name* KnownRooms::FindName(std::string_view name) const {
  const uint32_t* number = Find(name_ids_, SpellingKey(name));
  return number ? &names_[*number] : nullptr;
}

}  // namespace placegraph
