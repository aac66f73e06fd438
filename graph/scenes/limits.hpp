#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "placegraph/observation.hpp"

namespace placegraph {

inline constexpr size_t kMaxNameBytes = 1024;
inline constexpr size_t kMaxIdBytes = 4096;
inline constexpr uint32_t kMaxCount = 1'000'000;
inline constexpr size_t kMaxObjectsPerObservation = 100'000;
inline constexpr size_t kMaxScenes = 10'000;
inline constexpr size_t kMaxObjectNames = 200'000;

// These throw kBadInput for what is past a limit, not a number, or not UTF-8.
void CheckObject(const Object& object);
void CheckSign(const Sign& sign);
void CheckLooks(std::span<const Look> looks);
void CheckPose(const Pose& pose);
void CheckObservation(const Observation& observation);

// Throws kBadOption.
void CheckMinScore(double min_score);

// Whether a detection is dropped. A score that is out of range is not, so that it is refused later.
inline bool IsTooFaint(double score, double min_score) {
  return score >= 0 && static_cast<float>(score) < static_cast<float>(min_score);
}

}  // namespace placegraph
