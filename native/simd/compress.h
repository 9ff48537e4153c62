#pragma once

#include <array>
#include <cstdint>

#include "simd/vector.h"

namespace voxproof::simd {

namespace detail {

// For each mask of eight lanes, the numbers of the lanes that are set, a byte each.
inline constexpr auto kSetLanes = [] {
  std::array<std::uint64_t, 256> table{};
  for (unsigned mask = 0; mask < table.size(); ++mask) {
    for (unsigned lane = 8; lane-- > 0;) table[mask] = (mask >> lane & 1) != 0 ? table[mask] << 8 | lane : table[mask];
  }
  return table;
}();

}  // namespace detail

// Writes the lanes of `values` and `tags` that `keep` marks side by side, and returns how many there are.
// Both targets need room for kLanes entries, which may all be overwritten.
VOXPROOF_INLINE int Compress(IntVec keep, Vec values, IntVec tags, float* kept_values, std::int32_t* kept_tags) {
  unsigned bits = LaneBits(keep);
#if defined(__AVX512F__)
  _mm512_storeu_ps(kept_values, _mm512_maskz_compress_ps(bits, values));
  _mm512_storeu_si512(kept_tags, _mm512_maskz_compress_epi32(bits, BitCast<__m512i>(tags)));
  return __builtin_popcount(bits);
#elif defined(__AVX2__)
  const __m256i lanes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(detail::kSetLanes[bits]));
  Store(_mm256_permutevar8x32_ps(values, lanes), kept_values);
  const __m256i packed_tags = _mm256_permutevar8x32_epi32(BitCast<__m256i>(tags), lanes);
  std::memcpy(kept_tags, &packed_tags, sizeof packed_tags);
  return __builtin_popcount(bits);
#else
  int count = 0;
  for (; bits != 0; bits &= bits - 1, ++count) {
    kept_values[count] = values[__builtin_ctz(bits)];
    kept_tags[count] = tags[__builtin_ctz(bits)];
  }
  return count;
#endif
}

}  // namespace voxproof::simd
