// Chooses what to say of a frame. wording.cpp chooses the words.
#include <algorithm>
#include <functional>
#include <utility>

#include "engine/speech/locale.hpp"
#include "engine/speech/requests.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/sign_query.hpp"
#include "placegraph/speech.hpp"
#include "query/answer/confidence.hpp"

namespace placegraph {
namespace {

using enum Message::Urgency;
using Status = SignMeaning::Status;

// What a listener can take in from one frame. Hazards are always said.
constexpr size_t kMaxMessages = 4, kMaxNames = 3, kMaxWords = 7;
// Words with no arrow and no meaning must be this surely a sign's.
constexpr double kMinPlainWords = 0.7;
// A direction is valid only until its sign has been passed.
constexpr double kWayExpiry = 2;

Message::Urgency UrgencyOf(const SignMeaning& sign) {
  if (sign.status == Status::kHazard) return kHazard;
  if (sign.status == Status::kClosed) return kClosure;
  return sign.direction.empty() ? kInformation : kDirection;
}

// The lowest is said first.
std::pair<Message::Urgency, int> Order(const SignMeaning& sign) {
  if (UrgencyOf(sign) < kDirection) return {UrgencyOf(sign), 0};
  const bool is_minor =
      sign.sign == "no_smoking" || sign.sign == "wifi" || sign.sign == "fire_equipment";
  return {UrgencyOf(sign), is_minor                 ? 3
                           : IsPictogram(sign.sign) ? 0
                           : sign.sign == "number"  ? 1
                                                    : 2};
}

bool IsWorthSaying(const SignMeaning& sign, const std::optional<SignQuery>& find, bool all_words) {
  size_t letters = 0;
  for (const SignMeaning::Term& term : sign.terms) letters += term.letters.size();
  const bool is_unread = sign.has_unread;
  if (sign.sign == "arrow" || (!IsPictogram(sign.sign) && letters == 0 && !is_unread)) return false;
  if (find) return sign.status == Status::kHazard || find->Matches(sign);
  if (all_words || sign.sign != "words" || UrgencyOf(sign) < kDirection) return true;
  return sign.terms.size() <= kMaxWords &&
         (!sign.direction.empty() ||
          (sign.confidence >= kMinPlainWords && (letters > 2 || is_unread)));
}

// Whether a listener could tell them apart.
bool SayTheSame(const SignMeaning& a, const SignMeaning& b) {
  const auto said = [](const SignMeaning& sign) {
    return std::tie(sign.sign, sign.direction, sign.status, sign.text, sign.variant,
                    sign.is_ambiguous ? sign.words : sign.detail);
  };
  return said(a) == said(b) && (!a.direction.empty() || a.bearing == b.bearing);
}

// Ways that are in doubt are not said in one breath with those that are sure.
bool IsSameWay(const SignMeaning& a, const SignMeaning& b) {
  return a.direction == b.direction && a.status == b.status;
}

Message::Way WayOf(std::span<const SignMeaning> signs, const SignMeaning& first, bool all_words) {
  Message::Way way;
  for (const SignMeaning& sign : signs) {
    if (!IsSameWay(sign, first)) continue;
    way.has_more = !all_words && way.signs.size() == kMaxNames;
    if (!way.has_more) way.signs.push_back(sign);
    way.may_descend = way.may_descend || sign.MayDescend();
  }
  return way;
}

std::vector<Message> SignMessages(std::span<const SignMeaning> all,
                                  const std::optional<SignQuery>& find, bool all_words) {
  std::vector<SignMeaning> signs;
  for (const SignMeaning& sign : all) {
    const auto repeats = [&](const SignMeaning& other) { return SayTheSame(sign, other); };
    if (IsWorthSaying(sign, find, all_words) && std::ranges::none_of(signs, repeats))
      signs.push_back(sign);
  }
  std::ranges::stable_sort(signs, {}, Order);
  std::vector<Message> messages;
  bool has_plain_words = false;
  for (const SignMeaning& sign : signs) {
    const Message::Urgency urgency = UrgencyOf(sign);
    const bool is_plain = sign.sign == "words" && urgency == kInformation && !find;
    // Its words were said with their neighbour.
    const auto has_it = [&](const SignMeaning& other) {
      return &other < &sign && other.direction.empty() &&
             std::ranges::count(other.beside, sign.words) > 0;
    };
    if (is_plain && std::ranges::any_of(signs, has_it)) continue;
    const bool is_full =
        messages.size() >= kMaxMessages || (is_plain && std::exchange(has_plain_words, true));
    if (is_full && !all_words && urgency != kHazard) continue;
    if (sign.direction.empty()) {
      messages.push_back({Message::SignInView{sign}, urgency});
    } else if (&sign ==
               &*std::ranges::find_if(signs, std::bind_front(IsSameWay, std::cref(sign)))) {
      messages.push_back({WayOf(signs, sign, all_words), urgency, kWayExpiry});
    }
  }
  return messages;
}

bool MayHideAWay(const SignMeaning& sign) { return sign.has_unread && !sign.direction.empty(); }

bool IsWorthNaming(const Answer::Level& level) {
  return level.probability >= kConfident && Locale::Of("en").Has("level." + level.name);
}

std::optional<SignQuery> QueryOf(const SpeechOptions& options) {
  return options.find.empty() ? std::nullopt : std::optional(SignQuery(Requested(options.find)));
}

}  // namespace

std::vector<Message> ToMessages(const Answer& answer, std::span<const Sign> signs,
                                const SpeechOptions& options) {
  std::vector<SignMeaning> all = Interpret(signs);
  all.insert(all.end(), answer.directions.begin(), answer.directions.end());
  const std::optional<SignQuery> find = QueryOf(options);
  std::vector<Message> messages = SignMessages(all, find, options.all_words);
  if (find) {
    if (std::ranges::none_of(all, [&](const SignMeaning& sign) { return find->Matches(sign); }))
      messages.push_back({Message::NoSignFor{WithoutFiller(Requested(options.find)),
                                             std::ranges::any_of(all, MayHideAWay)}});
  } else if (answer.room && !answer.room->empty()) {
    messages.push_back(
        {Message::Place{answer.scene, *answer.room, answer.room_confidence >= kConfident}});
  } else if (answer.confident || answer.confidence >= 0.5) {
    messages.push_back({Message::Place{answer.scene, "", answer.confident}});
  } else if (const auto level =
                 std::find_if(answer.levels.rbegin(), answer.levels.rend(), IsWorthNaming);
             level != answer.levels.rend()) {
    messages.push_back({Message::KindOfPlace{level->name}});
  }
  return messages;
}

std::vector<Message> EventsToMessages(const Answer& answer, const SpeechOptions& options) {
  if (answer.guidance) return answer.guidance->messages;
  if (answer.events.empty()) return {};
  std::vector<SignMeaning> signs;
  for (const Answer::Event& event : answer.events) {
    if (event.entered.empty()) signs.push_back(event.sign);
  }
  std::vector<Message> messages = SignMessages(signs, QueryOf(options), options.all_words);
  for (const Answer::Event& event : answer.events) {
    if (event.is_drop) {
      messages.insert(messages.begin(), {Message::Drop{event.entered}, kHazard, kWayExpiry});
    } else if (!event.entered.empty() && options.find.empty()) {
      messages.push_back({Message::Entered{event.entered, event.room}});
    }
  }
  return messages;
}

bool IsSignFor(const Sign& sign, std::string_view find) {
  return SignQuery(Requested(find)).Matches(Interpret(sign));
}

}  // namespace placegraph
