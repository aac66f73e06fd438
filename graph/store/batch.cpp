#include "graph/store/batch.hpp"

#include <algorithm>

#include "graph/base/hash.hpp"
#include "graph/scenes/evidence.hpp"
#include "graph/scenes/limits.hpp"

namespace placegraph {

void Batch::Add(const Observation& observation) {
  if (!observation.signs.empty()) return Add(WithSignsAsObjects(observation));
  CheckObservation(observation);
  uint64_t position = observation.id.empty() ? position_++ : 0;
  const uint64_t earlier = digests_[MakeEntry(observation, position).digest]++;
  if (earlier > 0 && observation.id.empty()) {
    // Another of the source's files has the same sighting in the same place.
    position += earlier << 40;
    ++digests_[MakeEntry(observation, position).digest];
  }
  positions_.Number(position);
  observations_.Text(observation.id);
  observations_.Text(observation.scene);
  observations_.Number(observation.objects.size());
  for (const Object& object : observation.objects) {
    observations_.Text(object.name);
    observations_.Number(object.count);
    observations_.Fixed(object.score);
  }
}

bool Batch::HasAll(std::span<const Digest> digests) const {
  return std::ranges::all_of(digests, [&](const Digest& digest) { return Has(digest); });
}

std::string Batch::NameByContent() const {
  return fmt::format("content:{:016x}", Hash64(observations_.bytes()));
}

void Batch::ForEach(const std::function<void(Entry&)>& visit) const {
  ByteReader positions(positions_.bytes());
  for (ByteReader in(observations_.bytes()); !in.rest().empty();) {
    Observation observation = {std::string(in.Text()), std::string(in.Text())};
    observation.objects.resize(in.Length());
    for (Object& object : observation.objects) {
      object = {std::string(in.Text()), static_cast<uint32_t>(in.Number()), in.Fixed<float>()};
    }
    Entry entry = MakeEntry(std::move(observation), positions.Number());
    visit(entry);
  }
}

}  // namespace placegraph
