#include "graph/store/batch.hpp"

#include <algorithm>

#include "graph/base/hash.hpp"
#include "graph/base/text.hpp"
#include "graph/scenes/evidence.hpp"
#include "graph/scenes/limits.hpp"
#include "graph/scenes/views.hpp"

namespace placegraph {

void Batch::Add(const Observation& given) {
  const bool is_plain = given.signs.empty() && given.views.empty();
  const Observation counted = is_plain ? Observation() : AsCounted(given);
  const Observation& observation = is_plain ? given : counted;
  CheckObservation(observation);
  uint64_t position = observation.id.empty() ? position_++ : 0;
  const uint64_t earlier = digests_[MakeEntry(observation, position).digest]++;
  if (earlier > 0 && IsNumber(observation.id)) {
    // Another file, or another run in this one, has the same sighting at the same point.
    position += earlier << 40;
    ++digests_[MakeEntry(observation, position).digest];
  }
  positions_and_times_.Number(4 * position + (observation.views.empty() ? 0 : 2) +
                              (observation.t ? 1 : 0));
  if (observation.t) positions_and_times_.Fixed(*observation.t);
  if (observation.t) times_hash_ = Hash64(fmt::format("{} {}", times_hash_, *observation.t));
  observations_.Text(observation.id);
  observations_.Text(observation.scene);
  observations_.Number(observation.objects.size());
  for (const Object& object : observation.objects) {
    observations_.Text(object.name);
    observations_.Number(object.count);
    observations_.Fixed(object.score);
  }
  if (!observation.views.empty()) WriteViews(observation.views, observations_);
}

const std::vector<Digest>& Batch::LegacyDigests(bool with_ids) const {
  std::vector<Digest>& digests = legacy_digests_[with_ids ? 1 : 0];
  if (!digests.empty()) return digests;
  ForEach(
      [&](const Entry& entry) { digests.push_back(LegacyDigest(entry.observation, with_ids)); });
  std::ranges::sort(digests);
  return digests;
}

const std::map<Digest, Digest>& Batch::ByShortId() const {
  if (by_short_id_) return *by_short_id_;
  std::map<Digest, Digest>& digests = by_short_id_.emplace();
  ForEach([&](const Entry& entry) {
    if (entry.observation.id.find(':') == std::string::npos) return;
    Observation shorter = entry.observation;
    for (const std::string_view part : Split(entry.observation.id, ':')) {
      shorter.id = part;
      if (const Digest digest = MakeEntry(shorter, 0).digest; !digests_.contains(digest))
        digests.emplace(digest, entry.digest);
    }
  });
  return digests;
}

std::string Batch::NameByContent() const {
  return fmt::format("content:{:016x}", Hash64(observations_.bytes()) ^ times_hash_);
}

void Batch::ForEach(const std::function<void(Entry&)>& visit) const {
  ByteReader positions_and_times(positions_and_times_.bytes());
  for (ByteReader in(observations_.bytes()); !in.rest().empty();) {
    Observation observation = {std::string(in.Text()), std::string(in.Text())};
    observation.objects.resize(in.Length());
    for (Object& object : observation.objects) {
      object = {std::string(in.Text()), static_cast<uint32_t>(in.Number()), in.Fixed<float>()};
    }
    const uint64_t position = positions_and_times.Number();
    if (position % 2 == 1) observation.t = positions_and_times.Fixed<double>();
    if (position / 2 % 2 == 1) observation.views = ReadViews(in);
    Entry entry = MakeEntry(std::move(observation), position / 4);
    visit(entry);
  }
}

}  // namespace placegraph
