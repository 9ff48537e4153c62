#pragma once

#include <cstdint>

#include "simd/vector.h"

namespace voxproof::simd {

// Writes the lanes of `values` and `tags` that `keep` marks side by side, and returns how many there are.
// Both targets need room for kLanes entries, which may all be overwritten.
VOXPROOF_INLINE int Compress(IntVec keep, Vec values, IntVec tags, float* kept_values, std::int32_t* kept_tags) {
  unsigned bits = LaneBits(keep);
#if defined(__AVX512F__)
  _mm512_storeu_ps(kept_values, _mm512_maskz_compress_ps(bits, values));
  _mm512_storeu_si512(kept_tags, _mm512_maskz_compress_epi32(bits, BitCast<__m512i>(tags)));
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
