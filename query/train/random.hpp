#pragma once

#include <cstdint>

namespace placegraph {

// SplitMix64. The standard distributions differ between libraries, which a repeatable fit cannot
// have, and are several times slower.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Bits() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  // From 0 up to, but not including, 1.
  float Unit() { return static_cast<float>(static_cast<int32_t>(Bits() >> 40)) * 0x1p-24F; }
  float Between(float low, float high) { return low + (high - low) * Unit(); }
  bool Chance(float probability) { return Unit() < probability; }
  uint32_t Below(uint32_t end) { return (Bits() >> 32) * end >> 32; }

 private:
  uint64_t state_;
};

}  // namespace placegraph
