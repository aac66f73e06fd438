#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

// Arithmetic on rows of floats. Rows are aligned, and a multiple of kLanes long.
namespace placegraph::simd {

inline constexpr size_t kLanes = 8;
using Lanes [[gnu::vector_size(32), gnu::may_alias]] = float;
using IntLanes [[gnu::vector_size(32)]] = int32_t;

// A score whose probability comes out as 0.
inline constexpr float kImpossible = -1e30F;

constexpr size_t Padded(size_t size) { return (size + kLanes - 1) / kLanes * kLanes; }

template <typename Value>
struct AlignedAllocator {
  using value_type = Value;
  static constexpr std::align_val_t kAlignment{64};

  AlignedAllocator() = default;
  template <typename Other>
  explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}
  Value* allocate(size_t n) {
    return static_cast<Value*>(operator new(n * sizeof(Value), kAlignment));
  }
  void deallocate(Value* values, size_t /*n*/) { operator delete(values, kAlignment); }
  bool operator==(const AlignedAllocator&) const = default;
};
using Floats = std::vector<float, AlignedAllocator<float>>;

// Runs `work`, with all that it inlines compiled for the widest instructions that this processor
// has. On ARM the baseline is already NEON.
#ifdef __x86_64__
template <typename Work>
[[gnu::target("avx2,fma"), gnu::flatten]] auto RunWithAvx2(Work& work) {
  return work();
}
#endif
template <typename Work>
auto Run(Work work) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return RunWithAvx2(work);
#endif
  return work();
}

inline Lanes& At(float* row, size_t i) { return *reinterpret_cast<Lanes*>(row + i); }
inline const Lanes& At(const float* row, size_t i) {
  return *reinterpret_cast<const Lanes*>(row + i);
}

inline float Sum(const Lanes& v) {
  return ((v[0] + v[4]) + (v[1] + v[5])) + ((v[2] + v[6]) + (v[3] + v[7]));
}

inline void AddScaled(float* to, float scale, const float* from, size_t size) {
  for (size_t i = 0; i < size; i += kLanes) At(to, i) += scale * At(from, i);
}

inline void Scale(float* row, float scale, size_t size) {
  for (size_t i = 0; i < size; i += kLanes) At(row, i) *= scale;
}

inline float Dot(const float* a, const float* b, size_t size) {
  Lanes sum = {};
  for (size_t i = 0; i < size; i += kLanes) sum += At(a, i) * At(b, i);
  return Sum(sum);
}

// A row of a matrix, and its weight.
struct Term {
  uint32_t row;
  float weight;
};

template <size_t kVectors>
inline void AddRowsBlock(float* to, std::span<const Term> terms, const float* matrix,
                         size_t width) {
  Lanes sums[kVectors];
#pragma GCC unroll 8
  for (size_t k = 0; k < kVectors; ++k) sums[k] = At(to, k * kLanes);
  for (const Term term : terms) {
    const float* row = matrix + term.row * width;
#pragma GCC unroll 8
    for (size_t k = 0; k < kVectors; ++k) sums[k] += term.weight * At(row, k * kLanes);
  }
#pragma GCC unroll 8
  for (size_t k = 0; k < kVectors; ++k) At(to, k * kLanes) = sums[k];
}

// Adds the weighted rows to `to`, a block of columns at a time so that the sums stay in registers.
inline void AddRows(float* to, std::span<const Term> terms, const float* matrix, size_t width) {
  size_t i = 0;
  for (; i + 8 * kLanes <= width; i += 8 * kLanes)
    AddRowsBlock<8>(to + i, terms, matrix + i, width);
  for (; i + 3 * kLanes <= width; i += 3 * kLanes)
    AddRowsBlock<3>(to + i, terms, matrix + i, width);
  for (; i < width; i += kLanes) AddRowsBlock<1>(to + i, terms, matrix + i, width);
}

// A bit for each of 64 values, set where the value is above 0.
inline uint64_t PositiveBits(const float* row) {
  uint64_t bits = 0;
  for (size_t half = 0; half < 64; half += 32) {
    IntLanes set = {};
#pragma GCC unroll 4
    for (size_t i = 0; i < 32; i += kLanes) {
      set |=
          (At(row, half + i) > 0) & (IntLanes{1, 2, 4, 8, 16, 32, 64, 128} << static_cast<int>(i));
    }
    const int32_t all = set[0] | set[1] | set[2] | set[3] | set[4] | set[5] | set[6] | set[7];
    bits |= uint64_t{static_cast<uint32_t>(all)} << half;
  }
  return bits;
}

inline float Max(const float* row, size_t size) {
  Lanes highest = At(row, 0);
  for (size_t i = kLanes; i < size; i += kLanes)
    highest = At(row, i) > highest ? At(row, i) : highest;
  float result = highest[0];
  for (size_t lane = 1; lane < kLanes; ++lane) result = std::max(result, highest[lane]);
  return result;
}

// The first place of the largest value. It does not branch, since no predictor can learn that.
inline size_t ArgMax(const float* row, size_t size) {
  const float highest = Max(row, size);
  IntLanes places = {0, 1, 2, 3, 4, 5, 6, 7}, first = IntLanes{} + static_cast<int32_t>(size - 1);
  for (size_t i = 0; i < size; i += kLanes, places += static_cast<int32_t>(kLanes))
    first = ((At(row, i) == highest) & (places < first)) ? places : first;
  int32_t result = first[0];
  for (size_t lane = 1; lane < kLanes; ++lane) result = first[lane] < result ? first[lane] : result;
  return result;
}

// Writes probabilities that are proportional to e^score, with a relative error under 1e-5.
inline void Softmax(const float* scores, float* probabilities, size_t size) {
  // e^-40 is negligible, and smaller values would lead to slow subnormal numbers.
  constexpr float kLowestPower = -58;
  const float highest = Max(scores, size);
  Lanes sum = {};
  for (size_t i = 0; i < size; i += kLanes) {
    // e^x = 2^whole * 2^fraction: the first is put in the exponent, the second is a polynomial.
    const Lanes exact = (At(scores, i) - highest) * 1.44269504F;
    const Lanes power = exact > kLowestPower ? exact : Lanes{} + kLowestPower;
    const IntLanes whole = __builtin_convertvector(power - 0.5F, IntLanes);
    const Lanes x = (power - __builtin_convertvector(whole, Lanes)) * 0.69314718F;
    const Lanes series =
        1 + x * (1 + x * (0.5F + x * (1 / 6.F + x * (1 / 24.F + x * (1 / 120.F)))));
    const Lanes value = series * reinterpret_cast<Lanes>((whole + 127) << 23);
    sum += At(probabilities, i) = exact > kLowestPower ? value : Lanes{};
  }
  Scale(probabilities, 1 / Sum(sum), size);
}

}  // namespace placegraph::simd
