// Puts answers and messages into words. The words themselves are in data/locales.
#include "engine/speech/wording.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "engine/speech/locale.hpp"
#include "graph/base/text.hpp"
#include "graph/map/ways.hpp"
#include "graph/scenes/drops.hpp"
#include "placegraph/placegraph.hpp"
#include "query/answer/confidence.hpp"

namespace placegraph {
namespace {

// "step.via" if `is_so`, and else "step".
std::string KeyIf(std::string key, bool is_so, std::string_view variant) {
  return is_so ? key.append(".").append(variant) : key;
}

std::string Listed(std::span<const std::string> items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, Phrase(separator)));
}

std::string Counted(std::string key, size_t count) {
  return Phrase(KeyIf(std::move(key), count == 1, "one"), {{"count", std::to_string(count)}});
}

// Leaves out whatever a synthesiser could take for markup, or a listener for our own advice.
std::string Plain(std::string text) {
  std::ranges::replace_if(
      text,
      [](char c) {
        return static_cast<unsigned char>(c) < ' ' ||
               std::string_view(":;<>[]{}\\|*_`\"!?\x7f").find(c) != std::string_view::npos;
      },
      ' ');
  std::vector<std::string_view> words = Split(text, ' ');
  for (std::string_view& word : words) word = word.substr(0, word.find_last_not_of('.') + 1);
  std::erase_if(words,
                [](std::string_view word) { return word != "&" && BareLetters(word).empty(); });
  return fmt::to_string(fmt::join(words, " "));
}

// "the guest bedroom", but "bedroom 2" and "Anna's room".
std::string WithArticle(std::string_view room) {
  const std::string determiners = Phrase("determiners");
  const bool is_common_noun =
      !room.empty() && room[0] >= 'a' && room[0] <= 'z' &&
      room.find_first_of("0123456789'") == std::string_view::npos &&
      std::ranges::count(Split(determiners, ' '), room.substr(0, room.find(' '))) == 0;
  return is_common_noun ? Phrase("room", {{"name", std::string(room)}}) : std::string(room);
}

// A room may be named by a plate, so it is as plain as a sign's writing.
std::string RoomPhrase(const std::string& room) { return WithArticle(Plain(room)); }

// "men's toilet". Empty for a sign that is spoken as it is written.
std::string NameOf(const SignMeaning& sign) {
  if (sign.is_ambiguous || sign.sign == "number" || sign.sign == "words") return "";
  const std::string& label = sign.variant.empty() ? sign.sign : sign.variant;
  return HasPhrase("name." + label) ? Phrase("name." + label) : Plain(label);
}

std::string Joined(std::string_view key, const std::string& name, const std::string& words) {
  return name.empty() || words.empty() ? name + words
                                       : Phrase(key, {{"name", name}, {"words", words}});
}

// The writing that adds to its name: "3, Opéra".
std::string WritingOf(const SignMeaning& sign) {
  return NameOf(sign).empty() ? Plain(sign.words + ' ' + sign.text)
                              : Joined("sign.detailed", Plain(sign.text), Plain(sign.detail));
}

// Both: "exit 3, Opéra".
std::string SignPhrase(const SignMeaning& sign) {
  return Joined(sign.text.empty() ? "sign.detailed" : "sign.numbered", NameOf(sign),
                WritingOf(sign));
}

std::string WithoutStop(std::string sentence) {
  sentence.pop_back();
  return sentence;
}

// Adds the words beside the signs that none of them says itself.
std::string WithNeighbours(const std::string& phrase, std::span<const SignMeaning> signs) {
  std::vector<std::string> lines;
  for (const SignMeaning& sign : signs) {
    for (const std::string& line : sign.beside) {
      if (std::ranges::count(signs, line, &SignMeaning::AllWriting) +
              std::ranges::count(lines, Plain(line)) ==
          0)
        lines.push_back(Plain(line));
    }
  }
  return lines.empty()
             ? phrase
             : Phrase("sign.beside", {{"signs", phrase}, {"words", Listed(lines, "list.names")}});
}

// A way that is in doubt is described, and nobody is told to go.
std::string WaySentence(const SignMeaning& first, const std::string& signs, bool may_descend) {
  if (first.status != SignMeaning::Status::kDoubtful && !signs.empty())
    return Phrase(KeyIf("way." + first.direction, may_descend, "steps"), {{"signs", signs}});
  return Phrase(KeyIf("way.doubtful", signs.empty(), "unread"),
                {{"signs", signs}, {"arrow", Phrase("arrow." + first.direction)}});
}

std::string Sentence(const Message::Way& way) {
  std::vector<std::string> names;
  for (const SignMeaning& sign : way.signs) {
    const bool is_bare = sign.sign == "number" && sign.words.empty();
    names.push_back(is_bare ? Phrase("sign.number", {{"words", SignPhrase(sign)}})
                            : SignPhrase(sign));
  }
  std::erase(names, "");
  const std::string list = WithNeighbours(Listed(names, "list.signs"), way.signs);
  return WaySentence(way.signs.at(0), way.has_more ? Phrase("signs.more", {{"signs", list}}) : list,
                     way.may_descend);
}

std::string Sentence(const Message::SignInView& seen) {
  const SignMeaning& sign = seen.sign;
  const std::string name = NameOf(sign), words = WritingOf(sign);
  const char* article = name.find_first_of("aeiou") == 0 ? "sign.vowel" : "sign.consonant";
  const std::string key = sign.status == SignMeaning::Status::kHazard ? "hazard" : "hangs";
  std::string phrase =
      !name.empty() ? Joined("sign.detailed", Phrase(article, {{"name", name}}), words)
                    : Phrase(words.empty() ? "sign.unread" : "sign.reading", {{"words", words}});
  phrase = WithNeighbours(phrase, {&sign, 1});
  if (sign.is_crossed_out) phrase = Phrase("sign.crossed_out", {{"sign", phrase}});
  if (sign.status == SignMeaning::Status::kDoubtful && !(name + words).empty())
    phrase = Phrase("sign.doubtful", {{"sign", phrase}});
  return Phrase(KeyIf(key, HasPhrase(key + '.' + sign.bearing), sign.bearing), {{"sign", phrase}});
}

std::string Sentence(const Message::NoSignFor& none) {
  return Phrase(
      KeyIf(KeyIf("no_sign_for", none.was_thing_sought, "thing"), none.has_unread, "unread"),
      {{"request", Plain(none.request)}});
}

std::string Sentence(const Message::Place& place) {
  return Phrase(KeyIf("place", !place.is_sure, "likely"),
                {{"place", place.room.empty() ? PlaceName(place.scene) : RoomPhrase(place.room)}});
}

std::string Sentence(const Message::Entered& place) {
  return Phrase("entered",
                {{"place", place.room.empty() ? PlaceName(place.scene) : RoomPhrase(place.room)}});
}

std::string Sentence(const Message::Drop& drop) {
  return Phrase("drop." +
                std::string(DropKind(drop.scene).empty() ? "stairs" : DropKind(drop.scene)));
}

std::string Sentence(const Message::KindOfPlace& place) {
  return Phrase("place", {{"place", Phrase("level." + place.level)}});
}

std::string Sentence(const Message::ThingInView& thing) {
  const std::string name = Plain(thing.name);
  return Phrase("hangs." + thing.bearing,
                {{"sign", thing.is_described ? Phrase("thing.like", {{"name", name}}) : name}});
}

std::string Sentence(const Message::ObjectsInView& seen) {
  return Phrase("objects", {{"objects", Spoken(Listed(seen.names, "list.names"))}});
}

std::string Sentence(Message::PlaceUnclear unclear) {
  return Phrase(KeyIf("unclear", unclear.is_all, "all"));
}

std::string Metres(std::optional<double> distance) {
  return Counted("metres", std::max<size_t>(1, std::lround(distance.value_or(0))));
}

std::string Sentence(const Message::Follow& follow) {
  const std::string words = Plain(ReplaceAll(follow.signs, "/", ", "));
  // "Follow signs for to trains" would trip a listener up.
  return Phrase("follow", {{"signs", words.substr(Words(words).starts_with("to ") ? 3 : 0)}});
}

std::string Sentence(const Message::Turn& turn) { return Phrase("turn." + turn.way); }

std::string WayPhrase(WayKind kind) { return Phrase("kind." + std::string(NameOf(kind))); }

std::string Sentence(const Message::Walk& walk) {
  return Phrase(
      KeyIf(KeyIf("walk", walk.to.has_value(), "to"), walk.distance || !walk.to, "length"),
      {{"way", WayPhrase(walk.to.value_or(WayKind::kLevel))}, {"length", Metres(walk.distance)}});
}

std::string Sentence(const Message::Pass& pass) {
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

std::string Sentence(const Message::Reach& reach) {
  return Phrase("reach", {{"room", RoomPhrase(reach.room)}});
}

std::string Sentence(const Message::StartOutside& start) {
  return Phrase("start_outside", {{"room", RoomPhrase(start.room)}});
}

std::string Sentence(const Message::Progress& progress) {
  constexpr std::array kKeys = {"guide.arrived",      "guide.wrong_turn", "guide.unsure",
                                "guide.no_way",       "guide.looking",    "guide.by_signs_alone",
                                "guide.steps_unknown"};
  return Phrase(kKeys.at(static_cast<size_t>(progress.kind)),
                {{"goal", RoomPhrase(progress.goal)}});
}

std::string Sentence(const Message::Step& step) {
  return Phrase(KeyIf(KeyIf("step", !step.via.empty(), "via"), step.distance.has_value(), "length"),
                {{"room", RoomPhrase(step.room)},
                 {"via", RoomPhrase(step.via)},
                 {"length", Metres(step.distance)}});
}

std::string Sentence(const Message::MayHaveSteps& doubt) {
  std::vector<std::string> rooms(doubt.rooms.size());
  std::ranges::transform(doubt.rooms, rooms.begin(), RoomPhrase);
  return Phrase("may_have_steps", {{"rooms", Listed(rooms, "list.avoided")}});
}

std::string Sentence(const Message::AlreadyThere& there) {
  return Phrase("already_there", {{"room", RoomPhrase(there.room)}});
}

std::string Sentence(const Message::NoRoute& none) {
  return Phrase(
      none.has_no_door     ? "no_route.door"
      : none.has_only_sign ? "no_route.sign"
                           : KeyIf("no_route", !none.avoided.empty(), "avoiding"),
      {{"goal", RoomPhrase(none.goal)}, {"avoided", Listed(none.avoided, "list.avoided")}});
}

std::string Sentence(const Message::SignInRoom& seen) {
  return Phrase(KeyIf("sign_in_room", !seen.sign.direction.empty(), "way"),
                {{"room", RoomPhrase(seen.room)}, {"sign", ToText(seen.sign)}});
}

std::string Sentence(const Message::DidYouMean& meant) {
  return Phrase("did_you_mean", {{"room", RoomPhrase(meant.room)}});
}

std::string Sentence(const Message::SeenIn& seen) {
  return Phrase("seen_in", {{"room", RoomPhrase(seen.room)}});
}

std::string Sentence(const Message::LookIn& look) {
  return Phrase(KeyIf("look_in", !look.reason.was_seen, "unseen"),
                {{"room", RoomPhrase(look.room)}, {"reason", ToText(look.reason)}});
}

std::string Ago(double seconds) {
  for (const auto& [unit, key] :
       {std::pair(86'400, "days_ago"), {3600, "hours_ago"}, {60, "minutes_ago"}}) {
    if (seconds >= unit) return Counted(key, static_cast<size_t>(seconds / unit));
  }
  return Phrase("just_now");
}

std::string WithChance(const std::string& name, double chance) {
  return Phrase("answer.chance", {{"name", name}, {"chance", Percent(chance)}});
}

std::string PlaceText(const Answer& answer) {
  if (answer.scene.empty()) return Phrase("answer.unknown");
  std::string places = WithChance(Spoken(answer.scene), answer.confidence);
  if (answer.confident) return places;

  double chance = answer.confidence;
  if (answer.ranking.size() > 1 && answer.ranking[1].probability >= answer.confidence / 5) {
    const Answer::Candidate& rival = answer.ranking[1];
    std::string other = WithChance(Spoken(rival.scene), rival.probability);
    // A tracker holds on to its scene for a while after another has become likelier.
    if (rival.probability > chance) places.swap(other);
    places = Phrase("answer.either", {{"first", places}, {"second", other}});
    chance += rival.probability;
  }
  std::string sure;
  for (const Answer::Level& level : answer.levels) {
    if (level.probability >= kConfident)
      sure += (sure.empty() ? "" : Phrase("list.names")) + level.name;
  }
  const std::string key = chance >= 0.5 ? "answer.probably" : "answer.perhaps";
  return Phrase(sure.empty() ? key : key + ".levels", {{"levels", sure}, {"places", places}});
}

}  // namespace

std::string ToText(const Answer& answer) {
  if (!answer.room) return PlaceText(answer);
  return Phrase(answer.room->empty() ? "answer.no_room" : "answer.room",
                {{"room", WithChance(WithArticle(*answer.room), answer.room_confidence)},
                 {"place", PlaceText(answer)}});
}

std::string ToText(const Message::Reason& reason) {
  if (!reason.was_seen && reason.looks_so) return Phrase("reason.look");
  if (!reason.was_seen) {
    return Phrase(KeyIf(reason.share_of_rooms > 0 ? "reason.kind" : "reason.none",
                        !reason.near.empty(), "near"),
                  {{"share", Percent(reason.share_of_rooms)}, {"near", Spoken(reason.near)}});
  }
  std::string seen = Phrase(KeyIf("reason.seen", reason.seconds_ago.has_value(), "when"),
                            {{"when", Ago(reason.seconds_ago.value_or(0))}});
  if (!reason.seen_as.empty())
    seen = Phrase("reason.namesake", {{"name", Spoken(reason.seen_as)}, {"seen", seen}});
  return reason.was_missed_since ? Phrase("reason.missed", {{"seen", seen}}) : seen;
}

std::string ToText(const SignMeaning& sign) {
  const std::string phrase = WithNeighbours(SignPhrase(sign), {&sign, 1});
  if (!sign.direction.empty()) return WithoutStop(WaySentence(sign, phrase, sign.MayDescend()));
  if (phrase.empty()) return Phrase("sign.unread");
  return sign.is_crossed_out ? Phrase("sign.crossed_out", {{"sign", phrase}}) : phrase;
}

std::string ToText(const Answer::Event& event) {
  if (event.is_drop) return WithoutStop(Sentence(Message::Drop{event.entered}));
  if (event.entered.empty()) {
    // Bare, a plate's "Go left" would pass for our own advice, and "Danger" for a place.
    SignMeaning sign = event.sign;
    sign.bearing.clear();
    const bool is_quoted = sign.status == SignMeaning::Status::kHazard ||
                           (sign.sign == "words" && sign.direction.empty());
    return is_quoted ? WithoutStop(Sentence(Message::SignInView{sign})) : ToText(sign);
  }
  return WithoutStop(Phrase("entered", {{"place", event.room.empty() ? Spoken(event.entered)
                                                                     : WithArticle(event.room)}}));
}

std::string ToSpeech(std::span<const Message> messages) {
  std::vector<std::string> sentences;
  for (const Message& message : messages) {
    std::string words =
        std::visit([](const auto& content) { return Sentence(content); }, message.content);
    words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    if (std::ranges::count(sentences, words) == 0) sentences.push_back(std::move(words));
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

}  // namespace placegraph
