#include "engine/speech/words.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "graph/base/text.hpp"
#include "placegraph/placegraph.hpp"

namespace placegraph {

std::string KeyIf(std::string key, bool is_so, std::string_view variant) {
  return is_so ? key.append(".").append(variant) : key;
}

std::string Plain(std::string text) {
  for (const std::string_view mark : {"：", "；", "。", "！", "？"})
    text = ReplaceAll(text, mark, " ");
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

std::string WithoutStop(std::string sentence) {
  constexpr std::string_view kWideStop = "。";
  sentence.resize(sentence.size() - (sentence.ends_with(kWideStop) ? kWideStop.size() : 1));
  return sentence;
}

namespace {

// "men's toilet". Empty for a sign that is spoken as it is written.
std::string LabelName(const Locale& locale, const SignMeaning& sign) {
  if (sign.is_ambiguous || sign.sign == "number" || sign.sign == "words") return "";
  const std::string& label = sign.variant.empty() ? sign.sign : sign.variant;
  return locale.Has("name." + label) ? locale.Phrase("name." + label) : Plain(label);
}

std::string Joined(const Locale& locale, std::string_view key, const std::string& name,
                   const std::string& words) {
  return name.empty() || words.empty() ? name + words
                                       : locale.Phrase(key, {{"name", name}, {"words", words}});
}

// The writing that adds to its name: "3, Opéra".
std::string WritingOf(const Locale& locale, const SignMeaning& sign) {
  return LabelName(locale, sign).empty()
             ? Plain(sign.words + ' ' + sign.text)
             : Joined(locale, "sign.detailed", Plain(sign.text), Plain(sign.detail));
}

// Both: "exit 3, Opéra".
std::string SignPhrase(const Locale& locale, const SignMeaning& sign) {
  return Joined(locale, sign.text.empty() ? "sign.detailed" : "sign.numbered",
                LabelName(locale, sign), WritingOf(locale, sign));
}

// Adds the words beside the signs that none of them says itself.
std::string WithNeighbours(const Locale& locale, const std::string& phrase,
                           std::span<const SignMeaning> signs) {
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
             : locale.Phrase("sign.beside",
                             {{"signs", phrase}, {"words", locale.Listed(lines, "list.names")}});
}

// A way that is in doubt is described, and nobody is told to go.
std::string WaySentence(const Locale& locale, const SignMeaning& first, const std::string& signs,
                        bool may_descend) {
  if (first.status != SignMeaning::Status::kDoubtful && !signs.empty())
    return locale.Phrase(KeyIf("way." + first.direction, may_descend, "steps"), {{"signs", signs}});
  return locale.Phrase(KeyIf("way.doubtful", signs.empty(), "unread"),
                       {{"signs", signs}, {"arrow", locale.Phrase("arrow." + first.direction)}});
}

}  // namespace

std::string SignSentence(const Message::Way& way, const Locale& locale) {
  std::vector<std::string> names;
  for (const SignMeaning& sign : way.signs) {
    const bool is_bare = sign.sign == "number" && sign.words.empty();
    names.push_back(is_bare ? locale.Phrase("sign.number", {{"words", SignPhrase(locale, sign)}})
                            : SignPhrase(locale, sign));
  }
  std::erase(names, "");
  const std::string list = WithNeighbours(locale, locale.Listed(names, "list.signs"), way.signs);
  return WaySentence(locale, way.signs.at(0),
                     way.has_more ? locale.Phrase("signs.more", {{"signs", list}}) : list,
                     way.may_descend);
}

std::string SignSentence(const Message::SignInView& seen, const Locale& locale) {
  const SignMeaning& sign = seen.sign;
  const std::string name = LabelName(locale, sign), words = WritingOf(locale, sign);
  const char* article = name.find_first_of("aeiou") == 0 ? "sign.vowel" : "sign.consonant";
  const std::string key = sign.status == SignMeaning::Status::kHazard ? "hazard" : "hangs";
  std::string phrase =
      !name.empty()
          ? Joined(locale, "sign.detailed", locale.Phrase(article, {{"name", name}}), words)
          : locale.Phrase(words.empty() ? "sign.unread" : "sign.reading", {{"words", words}});
  phrase = WithNeighbours(locale, phrase, {&sign, 1});
  if (sign.is_crossed_out) phrase = locale.Phrase("sign.crossed_out", {{"sign", phrase}});
  if (sign.status == SignMeaning::Status::kDoubtful && !(name + words).empty())
    phrase = locale.Phrase("sign.doubtful", {{"sign", phrase}});
  return locale.Phrase(KeyIf(key, locale.Has(key + '.' + sign.bearing), sign.bearing),
                       {{"sign", phrase}});
}

std::string ToText(const SignMeaning& sign, std::string_view language) {
  const Locale& locale = Locale::Of(language);
  const std::string phrase = WithNeighbours(locale, SignPhrase(locale, sign), {&sign, 1});
  if (!sign.direction.empty())
    return WithoutStop(WaySentence(locale, sign, phrase, sign.MayDescend()));
  if (phrase.empty()) return locale.Phrase("sign.unread");
  return sign.is_crossed_out ? locale.Phrase("sign.crossed_out", {{"sign", phrase}}) : phrase;
}

}  // namespace placegraph
