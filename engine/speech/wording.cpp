// Puts answers and messages into words. The words themselves are in data/locales.
#include "engine/speech/wording.hpp"

#include <algorithm>

#include "engine/speech/words.hpp"
#include "graph/base/text.hpp"
#include "graph/map/ways.hpp"
#include "graph/scenes/drops.hpp"
#include "placegraph/placegraph.hpp"
#include "query/answer/confidence.hpp"

namespace placegraph {
namespace {

class Wording {
 public:
  explicit Wording(std::string_view language) : locale_(Locale::Of(language)) {}

  std::string Sentence(const Message::Way& way) const { return SignSentence(way, locale_); }

  std::string Sentence(const Message::SignInView& seen) const {
    return SignSentence(seen, locale_);
  }

  std::string Sentence(const Message::NoSignFor& none) const {
    return Phrase(
        KeyIf(KeyIf("no_sign_for", none.was_thing_sought, "thing"), none.has_unread, "unread"),
        {{"request", Plain(none.request)}});
  }

  std::string Sentence(const Message::Place& place) const {
    return Phrase(KeyIf("place", !place.is_sure, "likely"),
                  {{"place", place.room.empty() ? locale_.Scene(place.scene, PlaceName(place.scene))
                                                : RoomPhrase(place.room)}});
  }

  std::string Sentence(const Message::Entered& place) const {
    return Phrase("entered",
                  {{"place", place.room.empty() ? locale_.Scene(place.scene, PlaceName(place.scene))
                                                : RoomPhrase(place.room)}});
  }

  std::string Sentence(const Message::Drop& drop) const {
    return Phrase("drop." +
                  std::string(DropKind(drop.scene).empty() ? "stairs" : DropKind(drop.scene)));
  }

  std::string Sentence(const Message::KindOfPlace& place) const {
    return Phrase("place", {{"place", Phrase("level." + place.level)}});
  }

  std::string Sentence(const Message::ThingInView& thing) const {
    const std::string name = Plain(thing.name);
    return Phrase("hangs." + thing.bearing,
                  {{"sign", thing.is_described ? Phrase("thing.like", {{"name", name}}) : name}});
  }

  std::string Sentence(const Message::ObjectsInView& seen) const {
    std::vector<std::string> names;
    names.reserve(seen.names.size());
    for (const std::string& name : seen.names) names.push_back(locale_.Object(name));
    return Phrase("objects", {{"objects", locale_.Listed(names, "list.names")}});
  }

  std::string Sentence(Message::PlaceUnclear unclear) const {
    return Phrase(KeyIf("unclear", unclear.is_all, "all"));
  }

  std::string Metres(std::optional<double> distance) const {
    return locale_.Counted("metres", std::max<size_t>(1, std::lround(distance.value_or(0))));
  }

  std::string Sentence(const Message::Follow& follow) const {
    const std::string words = Plain(ReplaceAll(follow.signs, "/", ", "));
    // "Follow signs for to trains" would trip a listener up.
    return Phrase("follow", {{"signs", words.substr(Words(words).starts_with("to ") ? 3 : 0)}});
  }

  std::string Sentence(const Message::Turn& turn) const { return Phrase("turn." + turn.way); }

  std::string WayPhrase(WayKind kind) const { return Phrase("kind." + std::string(NameOf(kind))); }

  std::string Sentence(const Message::Walk& walk) const {
    return Phrase(
        KeyIf(KeyIf("walk", walk.to.has_value(), "to"), walk.distance || !walk.to, "length"),
        {{"toward", Phrase("toward." + std::string(NameOf(walk.to.value_or(WayKind::kLevel))))},
         {"length", Metres(walk.distance)}});
  }

  std::string Sentence(const Message::Pass& pass) const {
    const bool is_opening = pass.kind == WayKind::kDoor || pass.kind == WayKind::kGate;
    // A name that does not say what it is, such as "North", would hide that these are stairs.
    const bool is_named = pass.kind == WayKind::kLevel || ParseWayKind(pass.via) == pass.kind;
    const bool is_number = pass.level.find_first_not_of("-.0123456789") == std::string::npos;
    return Phrase(
        is_opening ? "pass.through"
                   : KeyIf(KeyIf("pass", pass.rise != 0, pass.rise > 0 ? "up" : "down"),
                           !pass.level.empty(), "level"),
        {{"way", is_named && !pass.via.empty() ? RoomPhrase(pass.via) : WayPhrase(pass.kind)},
         {"level",
          is_number ? Phrase("level_number", {{"number", pass.level}}) : RoomPhrase(pass.level)}});
  }

  std::string Sentence(const Message::Reach& reach) const {
    return Phrase("reach", {{"room", RoomPhrase(reach.room)}});
  }

  std::string Sentence(const Message::StartOutside& start) const {
    return Phrase("start_outside", {{"room", RoomPhrase(start.room)}});
  }

  std::string Sentence(const Message::Progress& progress) const {
    constexpr std::array kKeys = {"guide.arrived",      "guide.wrong_turn", "guide.unsure",
                                  "guide.no_way",       "guide.looking",    "guide.by_signs_alone",
                                  "guide.steps_unknown"};
    return Phrase(kKeys.at(static_cast<size_t>(progress.kind)),
                  {{"goal", RoomPhrase(progress.goal)}});
  }

  std::string Sentence(const Message::Aim& aim) const { return Phrase("aim." + aim.problem); }

  std::string Sentence(Message::Nothing nothing) const {
    return Phrase(nothing.is_repeat ? "nothing.repeat" : "nothing.more");
  }

  std::string Sentence(const Message::Step& step) const {
    return Phrase(
        KeyIf(KeyIf("step", !step.via.empty(), "via"), step.distance.has_value(), "length"),
        {{"room", RoomPhrase(step.room)},
         {"via", RoomPhrase(step.via)},
         {"length", Metres(step.distance)}});
  }

  std::string Sentence(const Message::MayHaveSteps& doubt) const {
    std::vector<std::string> rooms;
    rooms.reserve(doubt.rooms.size());
    for (const std::string& room : doubt.rooms) rooms.push_back(RoomPhrase(room));
    return Phrase("may_have_steps", {{"rooms", locale_.Listed(rooms, "list.avoided")}});
  }

  std::string Sentence(const Message::AlreadyThere& there) const {
    return Phrase("already_there", {{"room", RoomPhrase(there.room)}});
  }

  std::string Sentence(const Message::NoRoute& none) const {
    return Phrase(none.has_no_door     ? "no_route.door"
                  : none.has_only_sign ? "no_route.sign"
                                       : KeyIf("no_route", !none.avoided.empty(), "avoiding"),
                  {{"goal", none.is_unknown ? Plain(none.goal) : RoomPhrase(none.goal)},
                   {"avoided", locale_.Listed(none.avoided, "list.avoided")}});
  }

  std::string Sentence(const Message::SignInRoom& seen) const {
    return Phrase(KeyIf("sign_in_room", !seen.sign.direction.empty(), "way"),
                  {{"room", RoomPhrase(seen.room)}, {"sign", ToText(seen.sign, locale_.code())}});
  }

  std::string Sentence(const Message::DidYouMean& meant) const {
    return Phrase("did_you_mean", {{"room", RoomPhrase(meant.room)}});
  }

  std::string Sentence(const Message::SeenIn& seen) const {
    return Phrase("seen_in", {{"room", RoomPhrase(seen.room)}});
  }

  std::string Sentence(const Message::LookIn& look) const {
    return Phrase(KeyIf("look_in", !look.reason.was_seen, "unseen"),
                  {{"room", RoomPhrase(look.room)}, {"reason", Text(look.reason)}});
  }

  std::string Ago(double seconds) const {
    for (const auto& [unit, key] :
         {std::pair(86'400, "days_ago"), {3600, "hours_ago"}, {60, "minutes_ago"}}) {
      if (seconds >= unit) return locale_.Counted(key, static_cast<size_t>(seconds / unit));
    }
    return Phrase("just_now");
  }

  std::string WithChance(const std::string& name, double chance) const {
    return Phrase("answer.chance", {{"name", name}, {"chance", Percent(chance)}});
  }

  std::string PlaceText(const Answer& answer) const {
    if (answer.scene.empty()) return Phrase("answer.unknown");
    std::string places = WithChance(SceneName(answer.scene), answer.confidence);
    if (answer.confident) return places;

    double chance = answer.confidence;
    if (answer.ranking.size() > 1 && answer.ranking[1].probability >= answer.confidence / 5) {
      const Answer::Candidate& rival = answer.ranking[1];
      std::string other = WithChance(SceneName(rival.scene), rival.probability);
      // A tracker holds on to its scene for a while after another has become likelier.
      if (rival.probability > chance) places.swap(other);
      places = Phrase("answer.either", {{"first", places}, {"second", other}});
      chance += rival.probability;
    }
    std::string sure;
    for (const Answer::Level& level : answer.levels) {
      if (level.probability >= kConfident)
        sure += (sure.empty() ? "" : Phrase("list.names")) + SceneName(level.name);
    }
    const std::string key = chance >= 0.5 ? "answer.probably" : "answer.perhaps";
    return Phrase(sure.empty() ? key : key + ".levels", {{"levels", sure}, {"places", places}});
  }

  std::string Text(const Answer& answer) const {
    if (!answer.room) return PlaceText(answer);
    return Phrase(answer.room->empty() ? "answer.no_room" : "answer.room",
                  {{"room", WithChance(WithArticle(*answer.room), answer.room_confidence)},
                   {"place", PlaceText(answer)}});
  }

  std::string Text(const Message::Reason& reason) const {
    if (!reason.was_seen && reason.looks_so) return Phrase("reason.look");
    if (!reason.was_seen) {
      return Phrase(
          KeyIf(reason.share_of_rooms > 0 ? "reason.kind" : "reason.none", !reason.near.empty(),
                "near"),
          {{"share", Percent(reason.share_of_rooms)}, {"near", locale_.Object(reason.near)}});
    }
    std::string seen = Phrase(KeyIf("reason.seen", reason.seconds_ago.has_value(), "when"),
                              {{"when", Ago(reason.seconds_ago.value_or(0))}});
    if (!reason.seen_as.empty())
      seen = Phrase("reason.namesake", {{"name", locale_.Object(reason.seen_as)}, {"seen", seen}});
    return reason.was_missed_since ? Phrase("reason.missed", {{"seen", seen}}) : seen;
  }

  std::string Text(const Answer::Event& event) const {
    if (event.is_drop) return WithoutStop(Sentence(Message::Drop{event.entered}));
    if (event.entered.empty()) {
      // Bare, a plate's "Go left" would pass for our own advice, and "Danger" for a place.
      SignMeaning sign = event.sign;
      sign.bearing.clear();
      const bool is_quoted = sign.status == SignMeaning::Status::kHazard ||
                             (sign.sign == "words" && sign.direction.empty());
      return is_quoted ? WithoutStop(Sentence(Message::SignInView{sign}))
                       : ToText(sign, locale_.code());
    }
    return WithoutStop(Phrase(
        "entered",
        {{"place", event.room.empty() ? SceneName(event.entered) : WithArticle(event.room)}}));
  }

  std::string Phrase(std::string_view key, Slots slots = {}) const {
    return locale_.Phrase(key, slots);
  }

 private:
  std::string SceneName(const std::string& scene) const {
    return locale_.Scene(scene, Spoken(scene));
  }

  // "the guest bedroom", but "bedroom 2" and "Anna's room".
  std::string WithArticle(std::string_view room) const {
    const std::string determiners = Phrase("determiners");
    const bool is_common_noun =
        !room.empty() && room[0] >= 'a' && room[0] <= 'z' &&
        room.find_first_of("0123456789'") == std::string_view::npos &&
        std::ranges::count(Split(determiners, ' '), room.substr(0, room.find(' '))) == 0;
    const std::string name = locale_.Room(std::string(room));
    return is_common_noun ? Phrase("room", {{"name", name}}) : name;
  }

  // A room may be named by a plate, so it is as plain as a sign's writing.
  std::string RoomPhrase(const std::string& room) const { return WithArticle(Plain(room)); }

  const Locale& locale_;
};

// A route may turn left twice.
template <typename Content>
constexpr bool kMayRepeat =
    std::is_same_v<Content, Message::Turn> || std::is_same_v<Content, Message::Walk> ||
    std::is_same_v<Content, Message::Pass> || std::is_same_v<Content, Message::Follow>;

}  // namespace

std::string ToText(const Answer& answer) { return Wording(answer.language).Text(answer); }

std::string ToText(const Message::Reason& reason, std::string_view language) {
  return Wording(language).Text(reason);
}

std::string ToText(const Answer::Event& event, std::string_view language) {
  return Wording(language).Text(event);
}

std::string ToSpeech(std::span<const Message> messages, std::string_view language) {
  const Wording wording(language);
  std::vector<std::string> sentences;
  const auto add = [&]<typename Content>(const Content& content) {
    std::string words = Capitalised(wording.Sentence(content));
    if (kMayRepeat<Content> || std::ranges::count(sentences, words) == 0)
      sentences.push_back(std::move(words));
  };
  for (const Message& message : messages) std::visit(add, message.content);
  return Locale::Of(language).Listed(sentences, "list.sentences");
}

}  // namespace placegraph
