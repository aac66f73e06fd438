#include "ingest/table/listed.hpp"

#include "graph/scenes/limits.hpp"
#include "ingest/table/cells.hpp"

namespace placegraph {
namespace {

using enum Role;

struct Member {
  std::string_view key;
  Json value;
};

std::optional<Json> NameIn(Json record, const ColumnNames& names) {
  const auto usual = Field(record, {"name", "label", "class_name", "class", "class_id"});
  if (usual && !names.has_given()) return usual;
  std::optional<Json> best;
  Meaning best_meaning;
  for (const auto [key, value] : Members(record)) {
    const Meaning meaning = names.Of(key);
    if (meaning.role != kObject || value.is_null() || meaning.rank >= best_meaning.rank) continue;
    best = value;
    best_meaning = meaning;
  }
  return usual && !best_meaning.is_given() ? usual : best;
}

Meaning MeaningInObject(std::string_view key, const ColumnNames& names) {
  if (!names.has_given() || !names.Of(key).is_given()) {
    if (EqualNoCase(key, "score")) return {kScore, kNativeRank};
    if (EqualNoCase(key, "confidence")) return {kScore, kNativeRank + 1};
    if (EqualNoCase(key, "conf")) return {kScore, kNativeRank + 2};
  }
  return names.Of(key);
}

bool MayBeLowScore(const Member& member, double min_score) {
  if (member.value.is_object()) {
    const auto inner = Field(member.value, {"score", "confidence", "conf"});
    return inner && Number(*inner).value_or(1) < min_score;
  }
  const auto number = Number(member.value);
  if (!number) return false;
  // A whole number is more often an id or a flag.
  if (member.value.is_int64() || *number > 1)
    return MentionsScore(member.key) && *number < 100 * min_score;
  return *number < min_score && (*number > 0 || MentionsScore(member.key));
}

// Label Studio lists a region's classes under the name of its tool: "rectanglelabels".
std::optional<Json> LabelsIn(Json region) {
  for (const auto [key, value] : Members(region)) {
    if (value.is_array() && (key.ends_with("labels") || key == "choices")) return value;
  }
  return std::nullopt;
}

void AddRegion(Json region, ReadContext& context, std::vector<ListedObject>& objects) {
  if (!region.is_object()) return objects.push_back(ReadListed(region, context));
  const auto members = Members(region);
  if (members.size() == 0) return;
  const auto add = [&](std::string_view name) {
    ReadCountAndScore(region, context, objects.emplace_back(ListedObject{name}));
  };
  auto name = LabelsIn(region);
  if (!name) name = NameIn(region, context.columns);
  // VIA's users name the attributes themselves.
  if (!name && members.size() == 1) name = members.begin().value();
  if (!name) {
    Fail(kBadInput, "nothing says which key of a region names its object; for each, {}",
         RoleHint(members.begin().key(), "object"));
  }
  if (name->is_array()) {
    for (const Json label : List(*name, "")) add(ClassName(label, context));
  } else if (name->is_object()) {  // VIA's check boxes: {"bed": true}.
    for (const auto [option, ticked] : Members(*name)) {
      if (!ticked.is_bool()) Fail(kBadInput, "an object's name must be text");
      if (ticked.get_bool().value()) add(context.classes.Name(option));
    }
  } else {
    add(ClassName(*name, context));
  }
}

}  // namespace

std::string_view ClassName(Json name_or_id, ReadContext& context) {
  if (!name_or_id.is_number()) return context.classes.Name(Text(name_or_id, "an object's name"));
  const std::string id = Id(name_or_id, "a class");
  if (!ParseClassId(id)) Fail(kBadInput, "{} is not a class id", id);
  return context.classes.Name(id);
}

uint32_t CountOf(Json count, std::string_view name) {
  if (uint64_t whole = 0; !count.get(whole) && whole <= kMaxCount) return whole;
  return count.is_string() ? CountInCell(Strip(Text(count, "")), name) : Count(Number(count), name);
}

float ScoreOf(Json score, std::string_view name, std::string_view key, bool is_percent) {
  if (double usual = 0; !is_percent && !score.get(usual) && usual <= 1) return Score(usual, name);
  return ScoreInCell(score.is_number() || score.is_string() ? Id(score, "") : "", name, key,
                     is_percent);
}

ListedObject ReadListed(Json item, ReadContext& context) {
  if (!item.is_object()) return {ClassName(item, context)};
  const auto name = NameIn(item, context.columns);
  if (!name) Fail(kBadInput, "an object has no \"name\"");
  ListedObject listed = {ClassName(*name, context)};
  ReadCountAndScore(item, context, listed);
  return listed;
}

void ReadCountAndScore(Json record, const ReadContext& context, ListedObject& listed) {
  const ColumnNames& names = context.columns;
  std::optional<Member> score;
  Meaning score_meaning;
  std::string_view ambiguous_key, tied_key;
  for (const auto [key, value] : Members(record)) {
    if (value.is_null() || key == "name" || (score && (value.is_array() || value.is_object())))
      continue;
    const Meaning meaning = MeaningInObject(key, names);
    if (meaning.Is({kScore, kPercent}) && meaning.rank <= score_meaning.rank) {
      tied_key = meaning.rank == score_meaning.rank ? key : "";
      score = {key, value};
      score_meaning = meaning;
    } else if (meaning.role == kCount) {
      // A door's `number` is not a count.
      if (meaning.is_given() || !IsOneOf(key, "number num present"))
        listed.count = CountOf(value, listed.name);
    } else if (meaning.role == kUnknown && !score &&
               MayBeLowScore({key, value}, context.options.min_score)) {
      ambiguous_key = key;
    }
  }
  if (score) {
    ambiguous_key = tied_key;
    listed.score = ScoreOf(score->value, listed.name, score->key, score_meaning.role == kPercent);
  }
  if (!ambiguous_key.empty()) {
    Fail(kBadInput, "\"{}\" may be the score of \"{}\"; {}", Excerpt(ambiguous_key),
         Excerpt(listed.name), RoleHint(ambiguous_key, "score percent"));
  }
}

std::vector<ListedObject> ReadRegions(Json regions, ReadContext& context) {
  std::vector<ListedObject> objects;
  if (!regions.is_array()) {
    AddRegion(regions, context, objects);
  } else {
    for (const Json region : List(regions, "")) AddRegion(region, context, objects);
  }
  return objects;
}

}  // namespace placegraph
