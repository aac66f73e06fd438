#include "query/evidence.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "graph/limits.hpp"
#include "graph/sign_name.hpp"

namespace placegraph {
namespace {

using MatchKind = Vocabulary::Match::Kind;

constexpr uint32_t kMostCounted = 8;
// Detectors seldom score a clear object higher than this.
constexpr float kSureScore = 0.7F;

// Keeps the first of the items with one key.
template <typename Item, typename Key>
void DropRepeats(std::vector<Item>& items, Key key) {
  if (items.size() < 2) return;
  NameMap<bool> seen;
  std::erase_if(items, [&](const Item& item) { return !seen.emplace(key(item), true).second; });
}

}  // namespace

float Strength(const Cue& cue) {
  // 1 + ln(count) / 2.
  static constexpr std::array<float, kMostCounted + 1> kOfCount = {
      0, 1, 1.347F, 1.549F, 1.693F, 1.805F, 1.896F, 1.973F, 2.040F};
  return cue.is_sign ? 0 : cue.trust * kOfCount[std::min(cue.count, kMostCounted)];
}

void JoinCues(std::vector<Cue>& cues) {
  std::ranges::sort(cues, {}, &Cue::object);
  size_t size = 0;
  for (const Cue cue : cues) {
    if (size == 0 || cues[size - 1].object != cue.object) {
      cues[size++] = cue;
      continue;
    }
    Cue& joined = cues[size - 1];
    joined.count = std::min(joined.count + cue.count, kMaxCount);
    joined.trust = std::max(joined.trust, cue.trust);
  }
  cues.resize(size);
}

void Gather(const Vocabulary& vocabulary, std::span<const Object> objects, bool exact,
            std::vector<Cue>& cues, Answer& answer) {
  cues.clear();
  for (const Object& object : objects) {
    std::optional<Vocabulary::Match> match = vocabulary.FindSpelling(object.name);
    // A name that the graph has needs no check.
    if (!match || object.count > kMaxCount || !(object.score >= 0 && object.score <= 1)) {
      CheckObject(object);
    }
    if (object.count == 0 || object.score == 0) continue;
    if (!match) {
      const std::optional<SignName> sign = ParseSign(object.name);
      if (sign && !sign->direction.empty()) {
        answer.directions.push_back({sign->label, sign->direction, sign->text});
        continue;
      }
      // A room's number is understood, and says nothing of what kind of room it is.
      if (sign && sign->label == "number") continue;
      match = vocabulary.FindObject(sign ? sign->Node() : object.name);
    }
    const ObjectNode* node = match ? &vocabulary.graph().objects[match->object] : nullptr;
    if (!match || (exact && (match->kind != MatchKind::kSame || node->edges.empty()))) {
      answer.ignored.push_back(object.name);
      continue;
    }
    if (match->kind != MatchKind::kSame) {
      answer.read_as.push_back({object.name, node->name});
    }
    const bool is_sign = vocabulary.IsSignNode(match->object);
    const float trust = is_sign ? object.score : std::min(1.F, object.score / kSureScore);
    cues.push_back({match->object, object.count,
                    match->kind == MatchKind::kGuessed ? kTrustInGuess * trust : trust, is_sign});
  }
  JoinCues(cues);
  DropRepeats(answer.ignored, std::identity());
  DropRepeats(answer.read_as, [](const Answer::Reading& reading) { return reading.name; });
  DropRepeats(answer.directions, [](const Answer::Direction& way) {
    return SignName{way.sign, way.text, way.direction}.ToString();
  });
}

}  // namespace placegraph
