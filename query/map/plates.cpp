#include "query/map/plates.hpp"

#include <algorithm>
#include <set>

#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/map/ways.hpp"
#include "graph/names/rules.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph {
namespace {

// "floor", "ending", or empty for any other word.
std::string_view RoleOnFloorSign(std::string_view word) {
  static const NameMap<std::string_view> kRoles = [] {
    NameMap<std::string_view> roles;
    for (const Rule& rule : ParseRules(embedded::Vocabulary("floors.txt"))) {
      for (const std::string_view item : rule.items) roles[Words(item)] = rule.head;
    }
    return roles;
  }();
  const std::string_view* role = Find(kRoles, word);
  return role ? *role : "";
}

bool NamesStairsOrLift(std::string_view name) {
  const WayKind kind = ParseWayKind(name);
  return HasSteps(kind) || kind == WayKind::kLift;
}

template <typename Test>
float ShareOfLooks(const Evidence& evidence, Test test) {
  float share = 0;
  for (const Look& look : evidence.looks) share += test(look.scene) ? look.probability : 0;
  return share;
}

}  // namespace

std::string PlateName(const NameResolver& resolver, const SignMeaning& sign) {
  const size_t max_terms = sign.text.empty() ? 3 : 4;
  if (!sign.is_here || IsPictogram(sign.sign) || sign.terms.size() > max_terms ||
      FloorOn(sign, /*may_be_bare=*/false))
    return "";
  if (sign.text.empty()) return resolver.FindScene(sign.words) ? sign.words : "";
  return sign.words.empty() ? sign.text : sign.words + ' ' + sign.text;
}

PlateMatch MatchPlate(const Building::Room& room, const SignMeaning& plate) {
  const std::string name = ' ' + RoomKey(room.name), number = ' ' + RoomKey(plate.text);
  if (name == ' ' + RoomKey(plate.words + ' ' + plate.text)) return PlateMatch::kThisRoom;
  // Generated names end in one digit, as in "bedroom 2", and that is no door number.
  if (plate.text.size() > 1 && name.ends_with(number)) return PlateMatch::kThisRoom;
  const std::string_view last = std::string_view(name).substr(name.rfind(' ') + 1);
  bool has_number = last.size() > 1 && last.find_first_of("0123456789") != std::string_view::npos;
  for (const Building::Notice& own : room.signs) {
    if (!own.direction.empty() || IsPictogram(own.label)) continue;
    if (plate.text.empty() ? RoomKey(own.words) == RoomKey(plate.words) : own.text == plate.text)
      return PlateMatch::kThisRoom;
    has_number = has_number || !own.text.empty();
  }
  return has_number && !plate.text.empty() ? PlateMatch::kOtherRoom : PlateMatch::kUnknown;
}

std::optional<double> FloorOn(const SignMeaning& sign, bool may_be_bare) {
  constexpr std::string_view kDigits = "0123456789";
  if (!sign.is_here || IsPictogram(sign.sign)) return std::nullopt;
  std::string writing = sign.AllWriting();
  const size_t first = writing.find_first_of(kDigits);
  if (first == std::string::npos) return std::nullopt;
  const size_t length = writing.find_last_of(kDigits) + 1 - first;
  const std::optional<int> number = ParseInteger<int>(writing.substr(first, length));
  // "Level-2" is above the ground, and "Level -2" below.
  const bool is_below = (' ' + writing.substr(0, first)).ends_with(" -");
  const std::string rest = Words(writing.replace(first, length, " "));
  bool says_floor = false;
  for (const std::string_view word : Split(rest, ' ')) {
    if (!word.empty() && RoleOnFloorSign(word).empty()) return std::nullopt;
    says_floor = says_floor || RoleOnFloorSign(word) == "floor";
  }
  const bool is_floor = says_floor ? length <= 3 : may_be_bare && rest.empty() && length <= 2;
  return number && is_floor ? std::optional<double>(is_below ? -*number : *number) : std::nullopt;
}

std::optional<double> FloorSigns::Read(const Evidence& evidence, double elapsed) {
  constexpr float kInViewShare = 0.25F;
  constexpr double kBesideSeconds = 3;  // A sign takes a while to confirm.
  const auto marks_one = [](const SignMeaning& sign) {
    return sign.is_here && NamesStairsOrLift(sign.sign);
  };
  const bool is_in_view = ShareOfLooks(evidence, NamesStairsOrLift) >= kInViewShare ||
                          std::ranges::any_of(evidence.objects, NamesStairsOrLift, &Object::name) ||
                          std::ranges::any_of(evidence.signs, marks_one);
  since_ride_in_view_ = is_in_view ? 0 : since_ride_in_view_ + elapsed;
  const auto is_in_lift = [](std::string_view scene) { return RideIn(scene) == WayKind::kLift; };
  if (evidence.signs.empty() || ShareOfLooks(evidence, is_in_lift) > 0.5F) return std::nullopt;
  const bool is_beside = since_ride_in_view_ <= kBesideSeconds;
  std::set<double> floors;
  for (const SignMeaning& sign : evidence.signs) {
    if (const std::optional<double> floor = FloorOn(sign, is_beside)) floors.insert(*floor);
  }
  return floors.size() == 1 ? std::optional(*floors.begin()) : std::nullopt;
}

WayKind RideIn(std::string_view scene) { return WayKindOfRoom("", scene); }

bool LooksLikeRide(const Evidence& evidence) {
  const auto is_ride = [](std::string_view scene) { return RideIn(scene) != WayKind::kLevel; };
  return ShareOfLooks(evidence, is_ride) > 0.5F;
}

}  // namespace placegraph
