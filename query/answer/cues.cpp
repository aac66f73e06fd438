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
constexpr float kFullTrustScore = 0.7F;

// Keeps the first of the items with one key.
template <typename Item, typename Key>
void DropDuplicates(std::vector<Item>& items, Key key) {
  if (items.size() < 2) return;
  NameMap<bool> seen;
  std::erase_if(items, [&](const Item& item) { return !seen.emplace(key(item), true).second; });
}

// Toilet and wheelchair signs hang together, so a second one adds no evidence.
void KeepOneToiletSign(const Graph& graph, std::vector<Cue>& cues) {
  const auto is_toilet = [&](const Cue& cue) {
    return cue.is_sign && graph.objects[cue.object].name.ends_with("toilet");
  };
  const auto best = std::ranges::max_element(
      cues, {}, [&](const Cue& cue) { return is_toilet(cue) ? cue.trust : -1; });
  if (best == cues.end() || !is_toilet(*best)) return;
  std::erase_if(cues, [&, kept = best->object](const Cue& cue) {
    const bool is_wheelchair =
        cue.is_sign && graph.objects[cue.object].name == "sign:accessibility";
    return cue.object != kept && (is_toilet(cue) || is_wheelchair);
  });
}

struct CueGatherer {
  Cue ToCue(const Object& object, ObjectId id) const {
    const bool is_sign = resolver.IsSignNode(id);
    return {id, object.count,
            is_sign ? object.score : std::min(1.F, object.score / kFullTrustScore), is_sign};
  }

  void Add(const Object& object, std::span<const NameResolver::Match> matches) const {
    if (matches.empty()) answer.ignored.push_back(object.name);
    for (const auto [id, kind] : matches) {
      if (kind != MatchKind::kSame)
        answer.read_as.push_back({object.name, resolver.graph().objects[id].name});
      cues.push_back(ToCue(object, id));
      if (kind == MatchKind::kGuessed) cues.back().trust *= kGuessTrust;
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
      const std::optional<ObjectId> id = resolver.FindSpelling(object.name);
      // A name that the graph has needs no check.
      if (object.count > kMaxCount || !(object.score >= 0 && object.score <= 1))
        CheckObject(object);
      if (id && IsPresent(object)) cues.push_back(ToCue(object, *id));
      return id.has_value();
    });
  }

  void AddList(std::span<const Object> objects) const {
    std::vector<std::string_view> names;
    for (const Object& object : objects) {
      CheckObject(object);
      if (IsPresent(object)) names.emplace_back(object.name);
    }
    const std::vector<NameResolver::Reading> readings = ReadList(resolver, names);
    auto reading = readings.begin();
    for (const Object& object : objects) {
      if (!IsPresent(object)) continue;
      if (!reading->names_nothing) Add(object, reading->matches);
      ++reading;
    }
  }

  static bool IsPresent(const Object& object) { return object.count > 0 && object.score > 0; }

  const NameResolver& resolver;
  std::vector<Cue>& cues;
  Answer& answer;
};

}  // namespace

void GatherCues(const NameResolver& resolver, const Evidence& evidence, bool exact,
                std::vector<Cue>& cues, Answer& answer) {
  cues.clear();
  const CueGatherer gatherer = {resolver, cues, answer};
  if (exact) {
    for (const Object& object : evidence.objects) {
      CheckObject(object);
      if (CueGatherer::IsPresent(object)) gatherer.AddExactly(object);
    }
  } else if (!gatherer.AddSpellings(evidence.objects)) {
    cues.clear();
    gatherer.AddList(evidence.objects);
  }
  for (const SignMeaning& sign : evidence.signs) {
    if (!sign.direction.empty() && sign.status == SignMeaning::Status::kOpen)
      answer.directions.push_back(sign);
    if (!IsPlaceEvidence(sign)) continue;
    const Object node = {SignNode(sign.sign), 1, static_cast<float>(sign.confidence)};
    exact ? gatherer.AddExactly(node) : gatherer.Add(node, resolver.Read(node.name).matches);
  }
  MergeCues(cues);
  if (!exact) KeepOneToiletSign(resolver.graph(), cues);
  DropDuplicates(answer.ignored, std::identity());
  DropDuplicates(answer.read_as, [](const Answer::Reading& reading) {
    return reading.name + '\0' + reading.object;
  });
  DropDuplicates(answer.directions, [](const SignMeaning& way) {
    return way.sign + '\0' + way.direction + '\0' + way.text + '\0' + way.words;
  });
}

void GatherPlates(const NameResolver& resolver, std::span<const SignMeaning> signs,
                  std::vector<Plate>& plates) {
  // The other plates are only passed, or name a shop, a street or a station.
  constexpr double kPlateReliability = 0.85;
  plates.clear();
  for (const SignMeaning& sign : signs) {
    if (sign.place.empty()) continue;
    const std::optional<SceneId> scene = resolver.FindScene(sign.place);
    if (!scene) continue;
    const auto known = std::ranges::find(plates, *scene, &Plate::scene);
    Plate& plate = known == plates.end() ? plates.emplace_back(Plate{*scene}) : *known;
    plate.trust = std::max(plate.trust, static_cast<float>(kPlateReliability * sign.confidence));
  }
}

}  // namespace placegraph
