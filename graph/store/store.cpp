#include "graph/store/store.hpp"

#include <algorithm>

#include "graph/bytes.hpp"
#include "graph/files.hpp"
#include "graph/limits.hpp"
#include "graph/pack.hpp"
#include "graph/text.hpp"

namespace placegraph {
namespace {

constexpr std::string_view kCountsKey = "counts";
constexpr std::string_view kLexiconKey = "lexicon";
constexpr std::string_view kPackKey = "pack";
constexpr std::string_view kRecordPrefix = "r";

std::string SettingKey(std::string_view name) { return fmt::format("setting/{}", name); }

std::string ScenePrefix(std::string_view scene_key) {
  ByteWriter key;
  key.Fixed(kRecordPrefix[0]);
  key.Fixed(Hash64(scene_key));
  return std::move(key).bytes();
}

// Where the source's observation with this id and position is found.
std::string IndexKey(const StoredObservation& stored) {
  ByteWriter key;
  key.Text(stored.source);
  key.Text(stored.observation.id);
  key.Number(stored.position);
  return "i" + Hash128(key.bytes());
}

// Equal for an observation with an id wherever it comes from, so that a moved file adds nothing.
// One without an id could be another sighting of the same things, so its source counts too.
std::string RecordKey(const StoredObservation& stored) {
  const Observation& observation = stored.observation;
  const std::string scene = SceneKey(observation.scene);
  ByteWriter content;
  content.Text(observation.id);
  content.Text(scene);
  for (const Object& object : observation.objects) {
    content.Text(object.name);
    content.Number(object.count);
    content.Fixed(object.score);
  }
  if (observation.id.empty()) content.Number(stored.position);
  return ScenePrefix(scene) + Hash128(content.bytes()) +
         (observation.id.empty() ? Hash128(stored.source) : "");
}

// An observation that has moved up its file, or whose file has moved, takes its key along. Under
// the old key, later edits would replace it wrongly, or fail to.
bool HasMoved(const StoredObservation& from, const StoredObservation& to) {
  if (from.source == to.source) return to.position < from.position;
  std::error_code unknown;
  return from.source.starts_with('/') && to.source.starts_with('/') &&
         !std::filesystem::exists(from.source, unknown) &&
         std::filesystem::exists(to.source, unknown);
}

}  // namespace

Store::Store(const std::filesystem::path& folder, bool may_create)
    : folder_(folder, may_create), transaction_(folder_.database()) {
  namespace fs = std::filesystem;
  const bool has_pack = fs::exists(folder_.pack());
  if (const auto counts = transaction_.Get(kCountsKey)) {
    counts_ = Counts::Decode(*counts, Setting(kAliasesSetting));
  } else if (has_pack || fs::exists(folder_.database())) {
    Fail(kDamaged, "{}: the graph's store is damaged: its observations are missing",
         folder.string());
  }
  RecountForLexicon();
}

// Whether two names in one image are one thing depends on the lexicon, which the user's aliases or
// a new release may change.
void Store::RecountForLexicon() {
  const std::string rules = Setting(kAliasesSetting);
  const std::string fingerprint = std::to_string(Lexicon::Fingerprint(rules));
  if (transaction_.Get(kLexiconKey) == fingerprint) return;
  counts_ = Counts::Decode(counts_.Encode(), rules);
  counts_.Clear();
  ForEach([&](const StoredObservation& stored) { counts_.Add(stored.observation); });
  transaction_.Put(kLexiconKey, fingerprint);
  changed_ = true;
}

std::string Store::Encode(const StoredObservation& stored) const {
  ByteWriter out;
  out.Text(stored.source);
  out.Number(stored.position);
  out.Text(stored.observation.id);
  out.Text(stored.observation.scene);
  out.Number(stored.observation.objects.size());
  for (const Object& object : stored.observation.objects) {
    const bool has_score = object.score != 1;
    out.Number(counts_.NameId(object.name));
    out.Number(2 * uint64_t{object.count} + (has_score ? 1 : 0));
    if (has_score) out.Fixed(object.score);
  }
  return std::move(out).bytes();
}

StoredObservation Store::Decode(std::string_view bytes) const {
  ByteReader in(bytes);
  StoredObservation stored = {
      std::string(in.Text()), in.Number(), {std::string(in.Text()), std::string(in.Text())}};
  stored.observation.objects.resize(in.Length());
  for (Object& object : stored.observation.objects) {
    object.name = counts_.Name(in.Number());
    const uint64_t count = in.Number();
    object.count = count / 2;
    if (count % 2 == 1) object.score = in.Fixed<float>();
  }
  return stored;
}

void Store::Remove(const std::string& record_key) {
  const auto record = transaction_.Get(record_key);
  ByteReader::Expect(record.has_value());
  const StoredObservation stored = Decode(*record);
  counts_.Remove(stored.observation);
  transaction_.Delete(record_key);
  transaction_.Delete(IndexKey(stored));
  changed_ = true;
}

Store::Outcome Store::Put(StoredObservation stored) {
  CheckObservation(stored.observation);
  stored.observation.objects = Totals(stored.observation.objects);
  const std::string index_key = IndexKey(stored);
  const std::string record_key = RecordKey(stored);

  const auto earlier = transaction_.Get(index_key);
  if (earlier == record_key) return Outcome::kAlreadyStored;
  if (earlier) Remove(*earlier);
  if (const auto same = transaction_.Get(record_key)) {
    if (const StoredObservation holder = Decode(*same); HasMoved(holder, stored)) {
      transaction_.Delete(IndexKey(holder));
      transaction_.Put(record_key, Encode(stored));
      transaction_.Put(index_key, record_key);
      changed_ = true;
    }
    return earlier ? Outcome::kReplaced : Outcome::kAlreadyStored;
  }
  counts_.Add(stored.observation);
  transaction_.Put(record_key, Encode(stored));
  transaction_.Put(index_key, record_key);
  changed_ = true;
  return earlier ? Outcome::kReplaced : Outcome::kAdded;
}

bool Store::WouldReplace(const StoredObservation& stored) const {
  const auto earlier = transaction_.Get(IndexKey(stored));
  return earlier && *earlier != RecordKey(stored);
}

void Store::ForEach(const std::function<void(StoredObservation)>& visit) const {
  transaction_.Scan(kRecordPrefix, [&](std::string_view, std::string_view value) {
    visit(Decode(value));
    return true;
  });
}

size_t Store::RemoveIf(const std::function<bool(const StoredObservation&)>& matches) {
  std::vector<std::string> keys;
  ForEach([&](const StoredObservation& stored) {
    if (matches(stored)) keys.push_back(RecordKey(stored));
  });
  for (const std::string& key : keys) Remove(key);
  transaction_.PurgeOnCommit();
  return keys.size();
}

std::vector<Observation> Store::Sample(size_t most) const {
  std::vector<std::pair<uint64_t, std::string>> smallest_first;
  for (const auto& [key, scene] : counts_.scenes()) smallest_first.emplace_back(scene.images, key);
  std::ranges::sort(smallest_first);
  std::vector<Observation> sample;
  size_t scenes_left = smallest_first.size();
  for (const auto& [images, key] : smallest_first) {
    // What a small scene leaves of its share goes to the larger ones.
    const size_t goal = sample.size() + (most - std::min(most, sample.size())) / scenes_left--;
    transaction_.Scan(ScenePrefix(key), [&](std::string_view, std::string_view value) {
      sample.push_back(Decode(value).observation);
      return sample.size() < goal;
    });
  }
  return sample;
}

std::string Store::Setting(std::string_view name) const {
  return transaction_.Get(SettingKey(name)).value_or("");
}

void Store::SetSetting(std::string_view name, std::string_view value) {
  if (Setting(name) == value) return;
  transaction_.Put(SettingKey(name), value);
  changed_ = true;
  if (name == kAliasesSetting) RecountForLexicon();
}

bool Store::NeedsCommit() const {
  return changed_ || !std::filesystem::exists(folder_.pack()) ||
         transaction_.Get(kPackKey) != Hash128(ReadFile(folder_.pack()));
}

void Store::Commit(std::string_view pack) {
  // Staged first, so that a full disk stops the write before anything has landed.
  StagedFile staged(folder_.pack(), pack);
  transaction_.Put(kCountsKey, counts_.Encode());
  transaction_.Put(kPackKey, Hash128(pack));
  transaction_.Commit();
  folder_.Keep();
  staged.Publish();
}

}  // namespace placegraph
