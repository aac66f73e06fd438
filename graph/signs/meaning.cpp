#include <algorithm>
#include <map>
#include <set>

#include "graph/base/text.hpp"
#include "graph/scenes/limits.hpp"
#include "graph/signs/sign_name.hpp"
#include "graph/signs/sign_query.hpp"
#include "graph/signs/writing.hpp"
#include "placegraph/sign_meaning.hpp"

namespace placegraph {
namespace {

using enum SignMeaning::Status;

SignMeaning::Status StatusOf(const Sign& sign, const Writing& writing) {
  if (IsHazard(sign.label) || IsHazard(writing.label) || writing.is_warning) return kHazard;
  // A denial closes any way that the sign has. "No refunds" alone has none.
  const auto has_way = [&] {
    return sign.label != "words" || !sign.direction.empty() || writing.DeniesAWay() ||
           !NamedDestination(sign.words).empty();
  };
  if (sign.is_crossed_out || (writing.is_denial && CanPoint(sign.label) && has_way()))
    return kClosed;
  return sign.has_unread ? kDoubtful : kOpen;
}

// Words are read a little differently in each frame, so they count in full only where the sign has
// nothing else. Their start tells "Gate 2" from "Platform 2".
std::string SubjectOf(const Sign& sign) {
  const size_t letters = sign.label == "words" ? std::string::npos : sign.label == "number" ? 3 : 0;
  return sign.label + '\n' + sign.text + '\n' + BareLetters(sign.words).substr(0, letters);
}

bool Names(const auto& topics, const SignMeaning& sign) {
  return std::ranges::any_of(
      topics, [&](const std::string& topic) { return JointLabel(topic, sign.sign).has_value(); });
}

// "Closed" may be about any neighbour, but "Lift closed" only about a lift.
bool MayClose(const SignMeaning& line, const SignMeaning& sign) {
  if (IsPictogram(line.sign)) return line.status == kClosed && JointLabel(line.sign, sign.sign);
  return (line.is_denial || line.is_crossed_out) &&
         (line.topics.empty() || Names(line.topics, sign));
}

// No list of denials is complete, so whatever stands by a way and is not understood goes with it.
void AddNeighbour(const SignMeaning& line, SignMeaning& sign) {
  if (!CanPoint(sign.sign) || sign.status == kHazard || sign.status == kClosed) return;
  if (line.has_unread || line.status == kHazard || MayClose(line, sign)) sign.status = kDoubtful;
  // "Toilets" over "Women" is no way for men.
  const bool narrows_it = sign.sign == "toilet" && line.sign.ends_with("_toilet");
  // "Except 12" may qualify it, but "Gate 12" is only the next in a list.
  const bool is_remark =
      line.sign == "number" && std::ranges::any_of(line.terms, [](auto& term) {
        return term.identifier.empty() && term.destination.empty() && term.letters.size() > 2;
      });
  if ((line.sign != "words" && !narrows_it && !is_remark) || line.status == kHazard ||
      BareLetters(line.words).empty())
    return;
  // In a stream, small print that comes into view makes a way news again.
  if (!sign.direction.empty() && sign.beside.empty()) sign.subject += '+';
  sign.beside.push_back(line.AllWriting());
}

// Whether the gap between them is under so many times the smaller height.
bool IsNear(const Box& a, const Box& b, int heights) {
  const int gap = std::max(
      {a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height});
  return gap < heights * std::min(a.height, b.height);
}

// A reader may part one plate into two blocks. So words with no arrow that are as close to a way
// as its own next line are its neighbours too.
void AddPartedLines(std::span<const Sign> given, std::span<const SignMeaning> alone,
                    std::vector<SignMeaning>& signs) {
  for (size_t way = 0; way < given.size(); ++way) {
    if (given[way].direction.empty() || given[way].box.height == 0) continue;
    for (size_t line = 0; line < given.size(); ++line) {
      if (alone[line].sign == "words" && alone[line].status != kHazard &&
          given[line].direction.empty() && given[line].block != given[way].block &&
          given[line].box.height > 0 && IsNear(given[line].box, given[way].box, 2))
        AddNeighbour(alone[line], signs[way]);
    }
  }
}

// With no arrow or number of its own, "Exit closed" may be about any exit in view, and "Closed"
// about any way that it hangs near.
void HeedNotices(std::span<const Sign> given, std::vector<SignMeaning>& signs) {
  std::set<std::string> denied;
  std::vector<const Sign*> without_topic;
  for (size_t i = 0; i < signs.size(); ++i) {
    const SignMeaning& notice = signs[i];
    if (notice.sign != "words" || !notice.is_denial || !given[i].direction.empty() ||
        HasDigit(notice.words) || ParseWriting(notice.words).is_disclaimer)
      continue;
    denied.insert(notice.topics.begin(), notice.topics.end());
    if (notice.topics.empty() && given[i].box.height > 0) without_topic.push_back(&given[i]);
  }
  for (size_t i = 0; i < signs.size(); ++i) {
    SignMeaning& sign = signs[i];
    const auto hangs_near = [&](const Sign* notice) {
      return notice->block != given[i].block && IsNear(notice->box, given[i].box, 3);
    };
    if (sign.status == kOpen && !sign.direction.empty() &&
        (Names(denied, sign) || std::ranges::any_of(without_topic, hangs_near)))
      sign.status = kDoubtful;
  }
}

}  // namespace

std::vector<SignMeaning> Interpret(std::span<const Sign> given) {
  std::vector<SignMeaning> alone;
  for (const Sign& sign : given) alone.push_back(Interpret(sign));
  // A sign that points both ways is listed twice, and is one line.
  std::map<int, std::vector<const SignMeaning*>> blocks;
  std::vector<size_t> places(given.size());
  for (size_t i = 0; i < given.size(); ++i) {
    if (given[i].block <= 0) continue;
    std::vector<const SignMeaning*>& block = blocks[given[i].block];
    if (block.empty() || block.back()->subject != alone[i].subject ||
        block.back()->direction == alone[i].direction || block.back()->status != alone[i].status)
      block.push_back(&alone[i]);
    places[i] = block.size() - 1;
  }
  std::vector<SignMeaning> signs = alone;
  HeedNotices(given, signs);
  for (size_t i = 0; i < given.size(); ++i) {
    if (given[i].block <= 0) continue;
    // The line above and the two below: in a long list, the rest are other destinations.
    const std::vector<const SignMeaning*>& block = blocks[given[i].block];
    const size_t at = places[i];
    for (size_t other = at == 0 ? 1 : at - 1; other < std::min(at + 3, block.size()); ++other) {
      if (other != at) AddNeighbour(*block[other], signs[i]);
    }
  }
  AddPartedLines(given, alone, signs);
  return signs;
}

SignMeaning Interpret(const Sign& given) {
  CheckSign(given);
  const Sign sign = Normalised(given);
  const Writing writing = ParseWriting(sign.words);
  SignMeaning meaning = {sign.label, sign.direction,  sign.text,
                         sign.words, sign.confidence, sign.bearing};
  meaning.status = StatusOf(sign, writing);
  // As in "sign:lift#Closed", the text may be all the writing that there is.
  if (meaning.status == kOpen && !sign.text.empty())
    meaning.status = StatusOf(sign, ParseWriting(sign.text));
  if (meaning.status == kClosed || meaning.status == kHazard || !CanPoint(sign.label))
    meaning.direction.clear();
  meaning.is_crossed_out = sign.is_crossed_out;
  meaning.has_unread = sign.has_unread;
  meaning.is_denial = writing.is_denial;
  meaning.is_here = sign.direction.empty() && !sign.may_point && !sign.is_crossed_out;

  const bool repeats_label = !writing.label.empty() && JointLabel(writing.label, sign.label);
  // "Toilets, women only" is no way for men.
  if (repeats_label && sign.label == "toilet") meaning.sign = writing.label;
  meaning.is_ambiguous = repeats_label && writing.is_ambiguous;
  if (repeats_label) meaning.variant = writing.variant;
  // A hazard is said whole, unless its name says it all.
  const bool is_whole = IsHazard(sign.label) && BareLetters(sign.words) != BareLetters(sign.label);
  meaning.detail =
      repeats_label && writing.identifier.empty() && !is_whole ? writing.detail : sign.words;
  if (meaning.is_here && !IsPictogram(sign.label)) meaning.place = writing.words;
  meaning.subject = SubjectOf(sign);
  // Whoever seeks the toilets must hear that they are closed, and that they share a line.
  if (writing.is_denial || !writing.label.empty())
    meaning.topics.assign(writing.mentions.begin(), writing.mentions.end());
  if (!writing.variant.empty()) meaning.topics.emplace_back(writing.variant);
  meaning.terms = ToTerms(sign.words + ' ' + sign.text, /*is_written=*/true);
  return meaning;
}

}  // namespace placegraph
