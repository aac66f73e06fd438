#include "engine/perception/signs/line_reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "engine/image/image.hpp"
#include "engine/perception/signs/builtin_models.hpp"
#include "engine/perception/signs/pictogram_network.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"
#include "graph/base/yaml.hpp"
#include "graph/signs/sign_name.hpp"

namespace placegraph::signs {
namespace {

// As in data/recipes/signs/lines.py. The last two of the small reader's outputs are for a line that
// is mirrored or upside down.
constexpr std::string_view kHanRun = "漢";
constexpr int kWidestLine = 40;

bool IsArabicLetter(std::string_view letter) { return letter >= "\u0621" && letter < "\u064b"; }

// The network reads from left to right. In a line with Arabic, Latin words keep their own order.
std::string InReadingOrder(const std::vector<std::string_view>& letters) {
  std::vector<std::string> words(1);
  const bool is_arabic = std::ranges::any_of(letters, IsArabicLetter);
  for (const std::string_view letter : letters) {
    if (letter == " ") {
      words.emplace_back();
    } else {
      words.back().insert(IsArabicLetter(letter) ? 0 : words.back().size(), letter);
    }
  }
  std::erase(words, "");
  const auto is_latin = [](const std::string& word) { return word[0] >= 'A' && word[0] <= 'z'; };
  if (is_arabic) std::ranges::reverse(words);
  for (auto run = words.begin(); is_arabic && run != words.end();) {
    const auto first = std::find_if(run, words.end(), is_latin);
    std::reverse(first, run = std::find_if_not(first, words.end(), is_latin));
  }
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace

LineReader::LineReader(Session session, const std::vector<std::string>& characters, bool is_paddle)
    : session_(std::move(session)), is_paddle_(is_paddle) {
  using enum Script;
  // UTF-8 sorts as the code points do.
  for (const std::string& text : characters) {
    const bool is_letter = !is_paddle && !BareLetters(text).empty() && text >= "A";
    characters_.push_back({text, text == kHanRun && !is_paddle ? kHan
                                 : text == kUnread             ? kOther
                                 : !is_letter                  ? kCommon
                                 : text < "\u0370"             ? kLatin
                                 : text < "\u0400"             ? kGreek
                                 : text < "\u0500"             ? kCyrillic
                                 : text < "\u0700"             ? kArabic
                                                               : kOther});
  }
}

LineReader LineReader::Builtin(const Runtime& runtime) {
  const Session session = runtime.Builtin(embedded::ReaderModel());
  std::vector<std::string> characters(2);
  for (const char c : session.Metadata("characters")) {
    c == '\n' ? void(characters.emplace_back()) : characters.back().push_back(c);
  }
  return {session, characters, /*is_paddle=*/false};
}

// The outputs are in the order of CTCLabelDecode, in PaddleX 3.7.
LineReader LineReader::Paddle(const Session& session, std::string_view yaml) {
  const Yaml settings = ParseYaml(yaml, {"Hpi"});
  const Yaml* decoding = settings.Find("PostProcess");
  const Yaml* listed = decoding ? decoding->Find("character_dict") : nullptr;
  if (!listed) Fail(kDamaged, "its settings list no characters");
  std::vector<std::string> characters(1);
  for (const Yaml& character : listed->items) characters.push_back(character.text);
  characters.emplace_back(" ");
  if (session.output_shapes()[0].back() != std::ssize(characters))
    Fail(kDamaged, "its characters do not fit it");
  return {session, characters, /*is_paddle=*/true};
}

cv::Mat LineReader::Blob(const cv::Mat& frame, const Patch& line, Flip flip) const {
  const Patch around = line.AroundText();
  const auto [height, stretch] = is_paddle_ ? std::pair(48, 1.1) : std::pair(32, 1.25);
  const double width =
      std::min<double>(around.width / around.height * stretch, kWidestLine) * height;
  cv::Mat cut = around.Cut(frame, {4 * std::max(height / 5, cvRound(width / 4)), height});
  if (flip != Flip::kNeither) cv::flip(cut, cut, static_cast<int>(flip));
  return is_paddle_ ? ToBlob(cut, 1 / 127.5, 127.5) : StandardisedBlob(cut);
}

// These alphabets share shapes, as the Arabic five is an o, but no word mixes them.
void LineReader::KeepToOneAlphabet(std::span<Peak> word) const {
  std::vector<Peak> best(word.begin(), word.end());
  double best_chance = 0;
  for (const Script alphabet :
       {Script::kLatin, Script::kCyrillic, Script::kGreek, Script::kArabic}) {
    std::vector<Peak> spelt(word.begin(), word.end());
    double chance = 1;
    for (Peak& peak : spelt) {
      if (characters_[peak.character].script >= Script::kCommon) continue;
      peak.character = std::ranges::max(
          std::views::iota(size_t{0}, characters_.size()), {},
          [&](size_t i) { return characters_[i].script == alphabet ? peak.chances[i] : -1; });
      chance *= peak.chances[peak.character];
    }
    if (chance > best_chance) best = spelt, best_chance = chance;
  }
  std::ranges::copy(best, word.begin());
}

void LineReader::NoteScripts(std::span<const Peak> peaks, Reading& reading) const {
  for (const auto& [character, chances] : peaks) {
    reading.has_han = reading.has_han || characters_[character].script == Script::kHan;
    reading.upside_down = std::max<double>(reading.upside_down, chances.end()[-1]);
    reading.mirrored = std::max<double>(reading.mirrored, chances.end()[-2]);
    if (characters_[character].script == Script::kLatin) continue;
    double foreign = 0;
    for (size_t i = 0; i < chances.size(); ++i) {
      const Script script = characters_[i].script;
      if (script != Script::kLatin && script != Script::kCommon && script != Script::kHan)
        foreign += chances[i];
    }
    reading.foreign = std::max(reading.foreign, foreign);
  }
}

Reading LineReader::Read(const cv::Mat& frame, const Patch& line, Flip flip) const {
  const std::vector<float> chances = std::move(session_.Run(Blob(frame, line, flip))[0].values);
  std::vector<Peak> peaks;
  size_t before = 0;
  for (size_t first = 0; first < chances.size(); first += characters_.size()) {
    const std::span step = std::span(chances).subspan(first, characters_.size());
    // Mostly the blank has more than half, and thousands of others need not be looked at.
    const size_t best = step[0] > 0.5F ? 0 : std::ranges::max_element(step) - step.begin();
    if (best != 0 && best != before) peaks.push_back({best, step});
    if (best != 0 && step[best] > peaks.back().chances[best]) peaks.back().chances = step;
    before = best;
  }
  Reading reading;
  if (!is_paddle_) {
    const auto is_space = [&](const Peak& peak) { return characters_[peak.character].text == " "; };
    for (auto word = peaks.begin(); word != peaks.end();) {
      const auto end = std::find_if(word + 1, peaks.end(), is_space);
      KeepToOneAlphabet({std::exchange(word, end), end});
    }
    NoteScripts(peaks, reading);
  }
  std::vector<std::string_view> letters;
  double sum = 0, count = 0, least_digit = 1, least = 1;
  for (const auto& [character, all] : peaks) {
    const auto& [text, script] = characters_[character];
    const bool is_turned = !is_paddle_ && character + 2 >= characters_.size();
    letters.push_back(script == Script::kHan || is_turned ? kUnread : std::string_view(text));
    if (text == " ") continue;
    sum += all[character];
    ++count;
    least = std::min<double>(least, all[character]);
    if (HasDigit(PlainDigits(text))) least_digit = std::min<double>(least_digit, all[character]);
  }
  if (count == 0) return {};
  // That also joins Hangul's letters into syllables.
  reading.text = NormalForm(InReadingOrder(letters));
  reading.confidence = std::min(sum / count, least_digit);
  reading.least = least;
  reading.has_arabic = std::ranges::any_of(letters, IsArabicLetter);
  return reading;
}

}  // namespace placegraph::signs
