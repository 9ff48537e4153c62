#pragma once

// The vector's width differs between builds, so code that is compiled once must never see it.
#ifndef VOXPROOF_KERNEL
#error "simd/vector.h is for kernel sources only"
#endif

#include <algorithm>
#include <cstdint>
#include <cstring>

#if defined(__x86_64__)
#include <immintrin.h>
#else
#include <arm_neon.h>
#endif

#define VOXPROOF_INLINE inline __attribute__((always_inline))

namespace voxproof::simd {

#if defined(__AVX512F__)
inline constexpr int kLanes = 16;
inline constexpr int kRegisters = 32;
#elif defined(__AVX2__)
inline constexpr int kLanes = 8;
inline constexpr int kRegisters = 16;
#elif defined(__x86_64__)
inline constexpr int kLanes = 4;
inline constexpr int kRegisters = 16;
#else
inline constexpr int kLanes = 4;
inline constexpr int kRegisters = 32;
#endif

// Arithmetic, comparison and ?: work lane by lane, also against a scalar. a * b + c fuses where the CPU can.
using Vec = float __attribute__((vector_size(kLanes * sizeof(float))));
using IntVec = std::int32_t __attribute__((vector_size(sizeof(Vec))));
using UintVec = std::uint32_t __attribute__((vector_size(sizeof(Vec))));

// How many vectors hold `count` values.
constexpr int VectorsFor(int count) { return (count + kLanes - 1) / kLanes; }

template <typename To, typename From>
VOXPROOF_INLINE To BitCast(From value) {
  static_assert(sizeof(To) == sizeof(From));
  To result;
  std::memcpy(&result, &value, sizeof result);
  return result;
}

VOXPROOF_INLINE Vec Broadcast(float value) { return value - Vec{}; }
VOXPROOF_INLINE Vec ToFloat(IntVec value) { return __builtin_convertvector(value, Vec); }

// 0, 1, 2, ...
VOXPROOF_INLINE IntVec LaneIndices() {
  IntVec indices{};
  for (int lane = 0; lane < kLanes; ++lane) indices[lane] = lane;
  return indices;
}

VOXPROOF_INLINE Vec Load(const float* source) {
  Vec value;
  std::memcpy(&value, source, sizeof value);
  return value;
}

VOXPROOF_INLINE void Store(Vec value, float* target) { std::memcpy(target, &value, sizeof value); }

// Reads `count` (0 to kLanes) values and zeroes the other lanes.
VOXPROOF_INLINE Vec LoadFirst(const float* source, int count) {
#if defined(__AVX512F__)
  return _mm512_maskz_loadu_ps(static_cast<__mmask16>((1U << count) - 1), source);
#elif defined(__AVX2__)
  return _mm256_maskload_ps(source, BitCast<__m256i>(LaneIndices() < count));
#else
  if (count == kLanes) return Load(source);
  return Vec{count > 0 ? source[0] : 0, count > 1 ? source[1] : 0, count > 2 ? source[2] : 0, 0};
#endif
}

// Writes `count` (0 to kLanes) values.
VOXPROOF_INLINE void StoreFirst(Vec value, float* target, int count) {
#if defined(__AVX512F__)
  _mm512_mask_storeu_ps(target, static_cast<__mmask16>((1U << count) - 1), value);
#elif defined(__AVX2__)
  if (count == kLanes) return Store(value, target);
  _mm256_maskstore_ps(target, BitCast<__m256i>(LaneIndices() < count), value);
#else
  if (count == kLanes) return Store(value, target);
  for (int lane = 0; lane < count; ++lane) target[lane] = value[lane];
#endif
}

// Min and Max give `b` where either side is NaN, so Clamp never returns NaN.
VOXPROOF_INLINE Vec Min(Vec a, Vec b) {
#if defined(__AVX512F__)
  return _mm512_maskz_min_ps(0xFFFF, a, b);
#elif defined(__AVX2__)
  return _mm256_min_ps(a, b);
#elif defined(__x86_64__)
  return _mm_min_ps(a, b);
#else
  return a < b ? a : b;
#endif
}

VOXPROOF_INLINE Vec Max(Vec a, Vec b) {
#if defined(__AVX512F__)
  return _mm512_maskz_max_ps(0xFFFF, a, b);
#elif defined(__AVX2__)
  return _mm256_max_ps(a, b);
#elif defined(__x86_64__)
  return _mm_max_ps(a, b);
#else
  return a > b ? a : b;
#endif
}

VOXPROOF_INLINE Vec Clamp(Vec value, float low, float high) { return Min(Max(value, Broadcast(low)), Broadcast(high)); }
VOXPROOF_INLINE Vec Abs(Vec value) { return BitCast<Vec>(BitCast<IntVec>(value) & 0x7FFFFFFF); }

VOXPROOF_INLINE Vec Sqrt(Vec value) {
#if defined(__AVX512F__)
  return _mm512_maskz_sqrt_ps(0xFFFF, value);
#elif defined(__AVX2__)
  return _mm256_sqrt_ps(value);
#elif defined(__x86_64__)
  return _mm_sqrt_ps(value);
#else
  return vsqrtq_f32(value);
#endif
}

// Bit i is set where lane i of a comparison's result is true.
VOXPROOF_INLINE unsigned LaneBits(IntVec mask) {
#if defined(__AVX512F__)
  return _mm512_movepi32_mask(BitCast<__m512i>(mask));
#elif defined(__AVX2__)
  return _mm256_movemask_ps(BitCast<Vec>(mask));
#elif defined(__x86_64__)
  return _mm_movemask_ps(BitCast<Vec>(mask));
#else
  return vaddvq_s32(mask & IntVec{1, 2, 4, 8});
#endif
}

}  // namespace voxproof::simd
