#include "query/answer/cues.hpp"

#include <algorithm>
#include <array>

#include "graph/scenes/limits.hpp"
#include "graph/scenes/list_reader.hpp"
#include "graph/signs/sign_name.hpp"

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

// Toilet signs hang together, with the wheelchair among them, so a second one is no news.
void KeepOneToiletSign(const Graph& graph, std::vector<Cue>& cues) {
  const auto is_toilet = [&](const Cue& cue) {
    return cue.is_sign && graph.objects[cue.object].name.ends_with("toilet");
  };
  std::optional<Cue> surest;
  for (const Cue& cue : cues) {
    if (is_toilet(cue) && (!surest || cue.trust > surest->trust)) surest = cue;
  }
  if (!surest) return;
  std::erase_if(cues, [&](const Cue& cue) {
    return cue.object != surest->object &&
           (is_toilet(cue) ||
            (cue.is_sign && graph.objects[cue.object].name == "sign:accessibility"));
  });
}

struct CueGatherer {
  void Add(const Object& object, std::span<const NameResolver::Match> matches) const {
    if (matches.empty()) answer.ignored.push_back(object.name);
    for (const auto [id, kind] : matches) {
      if (kind != MatchKind::kSame)
        answer.read_as.push_back({object.name, resolver.graph().objects[id].name});
      guesses += kind == MatchKind::kGuessed ? 1 : 0;
      const bool is_sign = resolver.IsSignNode(id);
      const float trust = is_sign ? object.score : std::min(1.F, object.score / kSureScore);
      cues.push_back(
          {id, object.count, kind == MatchKind::kGuessed ? kTrustInGuess * trust : trust, is_sign});
    }
  }

  void AddExactly(const Object& object) const {
    const std::optional<ObjectId> id = resolver.FindSame(object.name);
    if (!id || resolver.graph().objects[*id].edges.empty()) return Add(object, {});
    Add(object, std::array{NameResolver::Match{*id, MatchKind::kSame}});
  }

  // False if a name is not spelled as the graph's.
  bool AddSpellings(std::span<const Object> objects) const {
    return std::ranges::all_of(objects, [&](const Object& object) {
      const std::optional<NameResolver::Match> match = resolver.FindSpelling(object.name);
      // A name that the graph has needs no check.
      if (object.count > kMaxCount || !(object.score >= 0 && object.score <= 1))
        CheckObject(object);
      if (match && IsThere(object)) Add(object, {&*match, 1});
      return match.has_value();
    });
  }

  void AddList(std::span<const Object> objects) const {
    std::vector<std::string_view> names;
    for (const Object& object : objects) {
      CheckObject(object);
      if (IsThere(object)) names.emplace_back(object.name);
    }
    const std::vector<NameResolver::Reading> readings = ReadList(resolver, names);
    auto reading = readings.begin();
    for (const Object& object : objects) {
      if (IsThere(object)) Add(object, reading++->matches);
    }
  }

  static bool IsThere(const Object& object) { return object.count > 0 && object.score > 0; }

  const NameResolver& resolver;
  std::vector<Cue>& cues;
  Answer& answer;
  size_t& guesses;
};

}  // namespace

size_t GatherCues(const NameResolver& resolver, const Evidence& evidence, bool exact,
                  std::vector<Cue>& cues, Answer& answer) {
  cues.clear();
  size_t guesses = 0;
  const CueGatherer gatherer = {resolver, cues, answer, guesses};
  if (exact) {
    for (const Object& object : evidence.objects) {
      CheckObject(object);
      if (CueGatherer::IsThere(object)) gatherer.AddExactly(object);
    }
  } else if (!gatherer.AddSpellings(evidence.objects)) {
    cues.clear();
    gatherer.AddList(evidence.objects);
  }
  for (const SignMeaning& sign : evidence.signs) {
    if (!sign.direction.empty()) answer.directions.push_back(sign);
    if (!IsPlaceEvidence(sign)) continue;
    const Object node = {SignNode(sign.sign), 1, static_cast<float>(sign.confidence)};
    exact ? gatherer.AddExactly(node) : gatherer.Add(node, resolver.Read(node.name).matches);
  }
  JoinCues(cues);
  if (!exact) KeepOneToiletSign(resolver.graph(), cues);
  DropRepeats(answer.ignored, std::identity());
  DropRepeats(answer.read_as,
              [](const Answer::Reading& reading) { return reading.name + '\0' + reading.object; });
  DropRepeats(answer.directions, [](const SignMeaning& way) {
    return way.sign + '\0' + way.direction + '\0' + way.text + '\0' + way.words;
  });
  return guesses;
}

void GatherPlates(const NameResolver& resolver, std::span<const SignMeaning> signs,
                  std::vector<Plate>& plates) {
  // The others are read in passing, or name a shop, a street or a station.
  constexpr double kPlatesOfThisPlace = 0.85;
  plates.clear();
  for (const SignMeaning& sign : signs) {
    if (sign.place.empty()) continue;
    const std::optional<SceneId> scene = resolver.FindScene(sign.place);
    if (!scene) continue;
    const auto known = std::ranges::find(plates, *scene, &Plate::scene);
    Plate& plate = known == plates.end() ? plates.emplace_back(Plate{*scene}) : *known;
    plate.trust = std::max(plate.trust, static_cast<float>(kPlatesOfThisPlace * sign.confidence));
  }
}

}  // namespace placegraph
