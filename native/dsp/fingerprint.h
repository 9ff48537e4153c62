#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/span.h"

namespace voxproof::dsp {

inline constexpr int kFingerprintBins = 256;
inline constexpr int kMaxFingerprintFrames = 48;

// With X the spectrum of a 128 ms frame, and a frame every 32 ms, bin k's phase advances by the angle of
// X[t + 3][k] conj(X[t][k]). A fixed channel adds one phase to both frames, so it cancels.
struct FingerprintFrame {
  std::int32_t time;
  // A bit a bin, set where that product is negative: all the real parts, then all the imaginary parts.
  std::array<std::uint8_t, 2 * kFingerprintBins / 8> signs;
  // A bit a bin, set where both frames stand clear of the background.
  std::array<std::uint8_t, kFingerprintBins / 8> clear;
};

using Fingerprint = std::vector<FingerprintFrame>;

// The loudest frames of 8 kHz samples, in order of time.
Fingerprint TakeFingerprint(Span<const float> samples);

// How far the signs of the attempt's clear bins agree at the best lag, over their agreement at any lag, in standard
// deviations of random bits. Times must ascend. The mask of `heard` is not read.
double MatchFingerprints(const Fingerprint& attempt, const Fingerprint& heard);

}  // namespace voxproof::dsp
