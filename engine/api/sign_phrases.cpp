#include "engine/api/sign_phrases.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "graph/base/text.hpp"
#include "graph/map/rooms.hpp"
#include "graph/names/sign_name.hpp"
#include "graph/names/sign_words.hpp"

namespace placegraph {
namespace {

using Phrases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string Phrase(std::string_view name, Phrases phrases) {
  for (const auto& [known, phrase] : phrases) {
    if (known == name) return std::string(phrase);
  }
  return Spoken(name);
}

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
  return fmt::format("{}", fmt::join(words, " "));
}

bool Restates(const Writing& writing, const Answer::Direction& sign) {
  return !writing.label.empty() && JointLabel(writing.label, sign.sign);
}

}  // namespace

std::string LabelPhrase(const Answer::Direction& sign) {
  const Writing writing = Understand(sign.words);
  if (Restates(writing, sign) && (writing.is_ambiguous || !writing.name.empty()))
    return std::string(writing.name);
  return Phrase(sign.sign, {{"men_toilet", "men's toilet"},
                            {"women_toilet", "women's toilet"},
                            {"accessibility", "wheelchair access"},
                            {"number", ""},
                            {"words", ""}});
}

std::string WritingPhrase(const Answer::Direction& sign) {
  if (LabelPhrase(sign).empty()) return Plain(sign.words + ' ' + sign.text);
  const Writing writing = Understand(sign.words);
  const std::string text = Plain(sign.text),
                    detail =
                        Plain(Restates(writing, sign) && writing.identifier.empty() ? writing.detail
                                                                                    : sign.words);
  return text + (text.empty() || detail.empty() ? "" : ", ") + detail;
}

std::string SignPhrase(const Answer::Direction& sign) {
  const std::string label = LabelPhrase(sign), writing = WritingPhrase(sign);
  return label + (label.empty() || writing.empty() ? "" : sign.text.empty() ? ", " : " ") + writing;
}

std::string RoomPhrase(std::string_view room) { return WithArticle(Plain(Spoken(room))); }

// Overhead, an arrow that points down marks the way beneath it.
std::string WayPhrase(std::string_view direction) {
  return Phrase(direction, {{"up", "ahead"},
                            {"down", "straight on"},
                            {"up_left", "ahead and left"},
                            {"up_right", "ahead and right"},
                            {"down_left", "down and left"},
                            {"down_right", "down and right"}});
}

}  // namespace placegraph
