#include "query/answer/cues.hpp"

#include <algorithm>

#include "graph/names/sign_name.hpp"
#include "graph/scenes/limits.hpp"

namespace placegraph {
namespace {

using MatchKind = NameResolver::Match::Kind;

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

void GatherCues(const NameResolver& resolver, const Evidence& evidence, bool exact,
                std::vector<Cue>& cues, Answer& answer) {
  cues.clear();
  const auto add = [&](const Object& object, const std::optional<NameResolver::Match>& match) {
    const ObjectNode* node = match ? &resolver.graph().objects[match->object] : nullptr;
    if (!match || (exact && (match->kind != MatchKind::kSame || node->edges.empty()))) {
      return answer.ignored.push_back(object.name);
    }
    if (match->kind != MatchKind::kSame) answer.read_as.push_back({object.name, node->name});
    const bool is_sign = resolver.IsSignNode(match->object);
    const float trust = is_sign ? object.score : std::min(1.F, object.score / kSureScore);
    cues.push_back({match->object, object.count,
                    match->kind == MatchKind::kGuessed ? kTrustInGuess * trust : trust, is_sign});
  };
  for (const Object& object : evidence.objects) {
    const std::optional<NameResolver::Match> match = resolver.FindSpelling(object.name);
    // A name that the graph has needs no check.
    if (!match || object.count > kMaxCount || !(object.score >= 0 && object.score <= 1)) {
      CheckObject(object);
    }
    if (object.count > 0 && object.score > 0)
      add(object, match ? match : resolver.FindObject(object.name));
  }
  for (const Sign& sign : evidence.signs) {
    if (!sign.direction.empty())
      answer.directions.push_back({sign.label, sign.direction, sign.text, sign.words});
    if (!TellsOfPlace(sign)) continue;
    const Object node = {SignNode(sign), 1, static_cast<float>(sign.confidence)};
    add(node, resolver.FindObject(node.name));
  }
  JoinCues(cues);
  DropRepeats(answer.ignored, std::identity());
  DropRepeats(answer.read_as, [](const Answer::Reading& reading) { return reading.name; });
  DropRepeats(answer.directions, [](const Answer::Direction& way) {
    return way.sign + '\0' + way.direction + '\0' + way.text + '\0' + way.words;
  });
}

}  // namespace placegraph
