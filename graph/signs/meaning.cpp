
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
  const bool has_way = sign.label != "words" || !sign.direction.empty() || writing.DeniesAWay();
  return writing.is_denial && has_way && CanPoint(sign.label) ? kClosed : kOpen;
}

// Words are read a little differently in each frame, so they count in full only where the sign has
// nothing else. Their start tells "Gate 2" from "Platform 2".
std::string SubjectOf(const Sign& sign) {
  const size_t letters = sign.label == "words" ? std::string::npos : sign.label == "number" ? 3 : 0;
  return sign.label + '\n' + sign.text + '\n' + BareLetters(sign.words).substr(0, letters);
}

}  // namespace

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
  if (meaning.status != kOpen || !CanPoint(sign.label)) meaning.direction.clear();
  meaning.is_here = sign.direction.empty() && !sign.may_point;

  const bool repeats_label = !writing.label.empty() && JointLabel(writing.label, sign.label);
  meaning.is_ambiguous = repeats_label && writing.is_ambiguous;
  if (repeats_label) meaning.variant = writing.variant;
  meaning.detail = repeats_label && writing.identifier.empty() ? writing.detail : sign.words;
  if (meaning.is_here && !IsPictogram(sign.label)) meaning.place = writing.words;
  meaning.subject = SubjectOf(sign);
  // Whoever seeks the toilets must hear that they are closed, and that they share a line.
  if (writing.is_denial || !writing.label.empty())
    meaning.topics.assign(writing.mentions.begin(), writing.mentions.end());
  if (!writing.variant.empty()) meaning.topics.emplace_back(writing.variant);
  meaning.terms = ToTerms(sign.text + ' ' + sign.words, BareLetters(sign.words).ends_with('s'));
  return meaning;
}

}  // namespace placegraph
