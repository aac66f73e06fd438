#include "placegraph/speech.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "engine/api/sign_phrases.hpp"
#include "graph/base/text.hpp"
#include "graph/names/sign_name.hpp"
#include "graph/names/sign_words.hpp"
#include "query/answer/confidence.hpp"

namespace placegraph {
namespace {

// What a listener can take in from one frame. Hazards are always said.
constexpr size_t kMostSentences = 4, kMostNames = 3, kMostWords = 7;
// Words with no arrow and no meaning must be this surely a sign's.
constexpr double kLeastPlainWords = 0.7;

Answer::Direction Meaning(const Sign& sign) {
  return {sign.label, sign.direction, sign.text, sign.words};
}

Sign ToSign(const Answer::Direction& way) {
  return {.label = way.sign, .text = way.text, .direction = way.direction, .words = way.words};
}

bool IsCaution(const Sign& sign) {
  return IsHazard(sign.label) || Understand(sign.words).is_warning;
}

// The lowest is said first.
int Urgency(const Sign& sign) {
  if (IsCaution(sign)) return -1;
  if (Understand(sign.words).DeniesAWay()) return 0;
  const bool is_minor =
      sign.label == "no_smoking" || sign.label == "wifi" || sign.label == "fire_equipment";
  const int kind = is_minor ? 3 : IsPictogram(sign.label) ? 0 : sign.label == "number" ? 1 : 2;
  return 1 + kind + (LeadsAWay(sign) ? 0 : 4);
}

bool IsWorthSaying(const Sign& sign, const SpeechOptions& options) {
  if (sign.label == "arrow" || SignPhrase(Meaning(sign)).empty()) return false;
  if (!options.find.empty()) return IsCaution(sign) || IsSignFor(sign, options.find);
  if (options.all_words || sign.label != "words" || Urgency(sign) <= 0) return true;
  return Split(sign.words, ' ').size() <= kMostWords &&
         (LeadsAWay(sign) ||
          (sign.confidence >= kLeastPlainWords && BareLetters(sign.words).size() > 2));
}

// Never "Exit, in front of you": its arrow may have been missed.
std::string Hanging(const Sign& sign) {
  const std::string label = LabelPhrase(Meaning(sign)), writing = WritingPhrase(Meaning(sign));
  std::string words =
      label.empty() ? "a sign reading " + writing
                    : fmt::format("{} {} sign{}{}", label.find_first_of("aeiou") == 0 ? "an" : "a",
                                  label, writing.empty() ? "" : ", ", writing);
  if (!sign.bearing.empty())
    words += sign.bearing == "ahead" ? ", in front of you" : ", on your " + sign.bearing;
  return (IsCaution(sign) ? "caution: " : "") + words;
}

// All that lies one way.
std::string Pointing(std::span<const Sign> signs, const std::string& direction, size_t most) {
  std::vector<std::string> names;
  bool has_steps = false;
  for (const Sign& sign : signs) {
    if (!LeadsAWay(sign) || sign.direction != direction) continue;
    const std::string name =
        (sign.label == "number" && sign.words.empty() ? "number " : "") + SignPhrase(Meaning(sign));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
    has_steps = has_steps || sign.label == "stairs" || sign.label == "escalator";
  }
  if (names.size() > most) {
    names.resize(most);
    names.emplace_back("and more");
  }
  return fmt::format("{}: go {}{}", fmt::join(names, "; "), WayPhrase(direction),
                     has_steps && direction == "down" ? ", where steps may lead down" : "");
}

class Sentences {
 public:
  void Add(std::string words) {
    words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    words += '.';
    if (std::ranges::count(said_, words) == 0) said_.push_back(std::move(words));
  }

  void AddSigns(std::vector<Sign> signs, const SpeechOptions& options) {
    std::erase_if(signs, [&](const Sign& sign) { return !IsWorthSaying(sign, options); });
    std::ranges::stable_sort(signs, {}, Urgency);
    bool has_plain_words = false;
    for (const Sign& sign : signs) {
      const bool is_plain =
          sign.label == "words" && !LeadsAWay(sign) && Urgency(sign) > 0 && options.find.empty();
      const bool is_full =
          said_.size() >= kMostSentences || (is_plain && std::exchange(has_plain_words, true));
      if (is_full && !options.all_words && !IsCaution(sign)) continue;
      Add(LeadsAWay(sign)
              ? Pointing(signs, sign.direction, options.all_words ? signs.size() : kMostNames)
              : Hanging(sign));
    }
  }

  std::string Joined() const { return fmt::format("{}", fmt::join(said_, " ")); }

 private:
  std::vector<std::string> said_;
};

}  // namespace

std::string ToSpeech(const Answer& answer, std::span<const Sign> signs,
                     const SpeechOptions& options) {
  std::vector<Sign> all(signs.begin(), signs.end());
  for (const Answer::Direction& way : answer.directions) {
    if (std::ranges::count(signs, way, Meaning) == 0) all.push_back(ToSign(way));
  }
  Sentences speech;
  speech.AddSigns(all, options);
  if (!options.find.empty()) {
    if (std::ranges::none_of(all,
                             [&](const Sign& sign) { return IsSignFor(sign, options.find); })) {
      speech.Add("I read no sign for " + WritingPhrase({.sign = "words", .words = options.find}));
    }
  } else if (answer.room && !answer.room->empty()) {
    speech.Add((answer.room_confidence >= kConfident ? "place: " : "place: probably ") +
               RoomPhrase(*answer.room));
  } else if (answer.confident || answer.confidence >= 0.5) {
    speech.Add((answer.confident ? "place: " : "place: probably ") + PlaceName(answer.scene));
  }
  return speech.Joined();
}

std::string EventsToSpeech(const Answer& answer, std::span<const Sign> signs,
                           const SpeechOptions& options) {
  std::vector<Sign> announced;
  for (const Answer::Event& event : answer.events) {
    const auto seen = std::ranges::find(signs, event.sign, Meaning);
    if (event.entered.empty())
      announced.push_back(seen == signs.end() ? ToSign(event.sign) : *seen);
  }
  Sentences speech;
  speech.AddSigns(announced, options);
  for (const Answer::Event& event : answer.events) {
    if (!event.entered.empty() && options.find.empty())
      speech.Add("entered " +
                 (event.room.empty() ? PlaceName(event.entered) : RoomPhrase(event.room)));
  }
  return speech.Joined();
}

}  // namespace placegraph
