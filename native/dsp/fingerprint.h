#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/span.h"

namespace voxproof::dsp {

// The window is long enough to hold most of a small room's reverberation.
inline constexpr int kFingerprintWindow = 1024;
inline constexpr int kFingerprintShift = 256;
// Nearer frames overlap, which makes two takes at one pitch agree. Further ones leave too little of a short word.
inline constexpr int kFingerprintAdvance = 3;
inline constexpr int kFingerprintFirstBin = 26;  // 203 Hz, so the last is at 2.2 kHz.
inline constexpr int kFingerprintBins = 256;
inline constexpr int kFingerprintBandBins = 16;
inline constexpr int kFingerprintBands = kFingerprintBins / kFingerprintBandBins;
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

// For each of `history`: how far the signs of the attempt's clear bins agree with it at the best lag and speed, over
// their agreement at any lag, in standard deviations of random bits. Times must ascend. Only the attempt's mask is
// read.
void MatchFingerprints(const Fingerprint& attempt, const std::vector<Fingerprint>& history, Span<double> matches);

}  // namespace voxproof::dsp
