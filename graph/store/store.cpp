#include "graph/store/store.hpp"

#include <algorithm>

#include "graph/base/bytes.hpp"
#include "graph/base/files.hpp"
#include "graph/scenes/views.hpp"

namespace placegraph {
namespace {

constexpr std::string_view kCountsKey = "counts";
constexpr std::string_view kThesaurusKey = "lexicon";
constexpr std::string_view kPackKey = "pack";
constexpr std::string_view kVersionKey = "version";
constexpr std::string_view kRecordPrefix = "o";
constexpr std::string_view kRecordingPrefix = "g";
constexpr std::string_view kEntryPrefix = "e";
constexpr std::string_view kPrivate = "1";

std::string SettingKey(std::string_view name) { return fmt::format("setting/{}", name); }

std::string Key(std::string_view prefix, uint64_t number) {
  ByteWriter key;
  key.Fixed(number);
  return std::string(prefix) + key.bytes();
}

std::string EntryKey(RecordingId recording, const Digest& digest) {
  return Key(kEntryPrefix, recording).append(Bytes(digest));
}

std::string RecordKey(RecordingId recording, const Digest& digest, bool is_private) {
  const std::string key = std::string(kRecordPrefix).append(Bytes(digest));
  return is_private ? Key(key, recording) : key;
}

Digest DigestAtEnd(std::string_view key) {
  ByteReader::Expect(key.size() >= sizeof(Digest));
  return ByteReader(key.substr(key.size() - sizeof(Digest))).Fixed<Digest>();
}

}  // namespace

Store::Store(const std::filesystem::path& folder, bool may_create)
    : folder_(folder, may_create), transaction_(folder_.database()) {
  namespace fs = std::filesystem;
  const bool has_pack = fs::exists(folder_.pack());
  if (const auto counts = transaction_.Get(kCountsKey)) {
    counts_ = Counts::Decode(*counts, Setting(kAliasesSetting));
    was_unfinished_ = transaction_.needs_wipe() || !has_pack ||
                      transaction_.Get(kPackKey) != Hash128(ReadFile(folder_.pack()));
    transaction_.Get(kVersionKey) ? LoadRecordings() : MigrateFromVersion1();
  } else if (has_pack || fs::exists(folder_.database())) {
    Fail(kDamaged, "{}: the graph's store is damaged: its observations are missing",
         folder.string());
  }
  RecountForThesaurus();
}

void Store::LoadRecordings() {
  transaction_.Scan(kRecordingPrefix, [&](std::string_view key, std::string_view value) {
    ByteReader in(value);
    recordings_[ByteReader(key.substr(kRecordingPrefix.size())).Fixed<RecordingId>()] = {
        std::string(in.Text()), in.Number(1) == 1, in.Number(1) == 1, in.Fixed<Digest>()};
    return true;
  });
}

void Store::SaveRecordings() {
  for (const RecordingId id : touched_) {
    std::optional<Digest> first;
    transaction_.Scan(Key(kEntryPrefix, id), [&](std::string_view key, std::string_view) {
      first = DigestAtEnd(key);
      return false;
    });
    if (!first) {
      transaction_.Delete(Key(kRecordingPrefix, id));
      continue;
    }
    ByteWriter out;
    out.Text(recordings_[id].source);
    out.Number(recordings_[id].is_latest ? 1 : 0);
    out.Number(recordings_[id].is_legacy ? 1 : 0);
    out.Fixed(recordings_[id].is_legacy
                  ? LegacyDigest(Get(id, *first).observation, /*with_id=*/true)
                  : *first);
    transaction_.Put(Key(kRecordingPrefix, id), out.bytes());
  }
}

// Version 1 had no recordings: each observation named its one source.
void Store::MigrateFromVersion1() {
  std::vector<std::pair<std::string, std::string>> old;
  for (const std::string_view prefix : {"i", "r"}) {
    transaction_.Scan(prefix, [&](std::string_view key, std::string_view value) {
      old.emplace_back(key, prefix == "r" ? value : "");
      return true;
    });
  }
  counts_.Clear();
  NameMap<RecordingId> by_source;
  for (const auto& [key, value] : old) {
    transaction_.Delete(key);
    if (value.empty()) continue;
    ByteReader in(value);
    const auto [source, is_new] = by_source.try_emplace(std::string(in.Text()));
    const uint64_t position = in.Number();
    const Observation observation = ReadObservation(in);
    if (is_new) source->second = AddRecording({source->first});
    Put(source->second, MakeEntry(observation, observation.id.empty() ? position : 0));
    recordings_[source->second] = {source->first, true, true,
                                   LegacyDigest(observation, /*with_id=*/true)};
  }
  counts_.DropEmptyScenes();
  transaction_.RequestWipe();
  changed_ = true;
}

// Whether two names in one image are one thing depends on the thesaurus, which the user's aliases
// or a new release may change.
void Store::RecountForThesaurus() {
  const std::string rules = Setting(kAliasesSetting);
  const std::string fingerprint = std::to_string(Thesaurus::Fingerprint(rules));
  if (transaction_.Get(kThesaurusKey) == fingerprint) return;
  counts_ = Counts::Decode(counts_.Encode(), rules);
  counts_.Clear();
  transaction_.Scan(kRecordPrefix, [&](std::string_view, std::string_view value) {
    counts_.Add(Decode(value).observation);
    return true;
  });
  transaction_.Put(kThesaurusKey, fingerprint);
  changed_ = true;
}

std::string Store::Encode(uint64_t references, uint64_t position,
                          const Observation& observation) const {
  ByteWriter out;
  out.Number(references);
  out.Number(position);
  out.Text(observation.id);
  out.Text(observation.scene);
  out.Number(observation.objects.size());
  for (const Object& object : observation.objects) {
    const bool has_score = object.score != 1;
    out.Number(counts_.NameId(object.name));
    out.Number(2 * uint64_t{object.count} + (has_score ? 1 : 0));
    if (has_score) out.Fixed(object.score);
  }
  if (!observation.views.empty()) WriteViews(observation.views, out);
  if (observation.t) out.Fixed(*observation.t);
  return std::move(out).bytes();
}

Observation Store::ReadObservation(ByteReader& in) const {
  Observation observation = {std::string(in.Text()), std::string(in.Text())};
  observation.objects.resize(in.Length());
  for (Object& object : observation.objects) {
    object.name = counts_.Name(in.Number());
    const uint64_t count = in.Number();
    object.count = count / 2;
    if (count % 2 == 1) object.score = in.Fixed<float>();
  }
  if (in.rest().size() > sizeof(double)) observation.views = ReadViews(in);
  if (!in.rest().empty()) observation.t = in.Fixed<double>();
  return observation;
}

Store::Record Store::Decode(const std::optional<std::string_view>& bytes) const {
  ByteReader in(bytes.value_or(""));
  return {in.Number(), in.Number(), ReadObservation(in)};
}

RecordingId Store::AddRecording(const Recording& recording) {
  const RecordingId id = recordings_.empty() ? 0 : recordings_.rbegin()->first + 1;
  recordings_[id] = recording;
  return id;
}

void Store::SetSource(RecordingId recording, const std::string& source, bool is_latest) {
  Recording& label = recordings_.at(recording);
  if (label.source == source && label.is_latest == is_latest) return;
  label = {source, is_latest, label.is_legacy, label.sample_digest};
  touched_.insert(recording);
}

void Store::Upgrade(RecordingId recording) {
  recordings_.at(recording).is_legacy = false;
  touched_.insert(recording);
}

bool Store::HasSharedRecord(const Digest& digest) const {
  return transaction_.Get(RecordKey(0, digest, /*is_private=*/false)).has_value();
}

std::vector<Digest> Store::Digests(RecordingId recording) const {
  std::vector<Digest> digests;
  transaction_.Scan(Key(kEntryPrefix, recording), [&](std::string_view key, std::string_view) {
    digests.push_back(DigestAtEnd(key));
    return true;
  });
  return digests;
}

Entry Store::Get(RecordingId recording, const Digest& digest) const {
  const bool is_private = transaction_.Get(EntryKey(recording, digest)) == kPrivate;
  Record record = Decode(transaction_.Get(RecordKey(recording, digest, is_private)));
  return {digest, record.position, is_private, std::move(record.observation)};
}

bool Store::Put(RecordingId recording, const Entry& entry) {
  const std::string entry_key = EntryKey(recording, entry.digest);
  if (transaction_.Get(entry_key)) return false;
  transaction_.Put(entry_key, entry.is_private ? kPrivate : "");
  if (!recordings_.at(recording).is_legacy) recordings_.at(recording).sample_digest = entry.digest;
  touched_.insert(recording);

  const std::string key = RecordKey(recording, entry.digest, entry.is_private);
  if (const auto shared = transaction_.Get(key)) {
    const Record record = Decode(shared);
    transaction_.Put(key, Encode(record.references + 1, record.position, record.observation));
    return false;
  }
  counts_.Add(entry.observation);
  transaction_.Put(key, Encode(1, entry.position, entry.observation));
  return true;
}

bool Store::Remove(RecordingId recording, const Digest& digest) {
  const std::string entry_key = EntryKey(recording, digest);
  const std::string key = RecordKey(recording, digest, transaction_.Get(entry_key) == kPrivate);
  const Record record = Decode(transaction_.Get(key));
  transaction_.Delete(entry_key);
  RequestWipe();
  touched_.insert(recording);
  if (record.references > 1) {
    transaction_.Put(key, Encode(record.references - 1, record.position, record.observation));
    return false;
  }
  counts_.Remove(record.observation);
  transaction_.Delete(key);
  return true;
}

std::vector<Observation> Store::Sample(size_t max_size) const {
  std::vector<std::pair<uint64_t, std::string>> smallest_first;
  for (const auto& [key, scene] : counts_.scenes()) smallest_first.emplace_back(scene.images, key);
  std::ranges::sort(smallest_first);
  std::vector<Observation> sample;
  size_t scenes_left = smallest_first.size();
  for (const auto& [images, key] : smallest_first) {
    // What a small scene leaves of its share goes to the larger ones.
    const size_t goal =
        sample.size() + (max_size - std::min(max_size, sample.size())) / scenes_left--;
    transaction_.Scan(Key(kRecordPrefix, Hash64(key)),
                      [&](std::string_view, std::string_view value) {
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
  if (name == kAliasesSetting) RecountForThesaurus();
}

void Store::Commit(std::string_view pack) {
  SaveRecordings();
  transaction_.Put(kVersionKey, std::to_string(kStoreVersion));
  transaction_.Put(kCountsKey, counts_.Encode());
  transaction_.Put(kPackKey, Hash128(pack));
  folder_.BeginWrite();
  // Staged first, so that a full disk stops the write before anything is committed.
  StagedFile staged(folder_.pack(), pack);
  transaction_.Commit();
  folder_.Keep();
  staged.Publish();
  try {
    transaction_.Compact();
  } catch (const Error& error) {
    Fail(error.kind(),
         "{}. The graph has changed, but what was removed is still in its files; the next write "
         "wipes it",
         error.what());
  }
}

}  // namespace placegraph
