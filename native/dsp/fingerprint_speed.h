#pragma once

#include "dsp/fingerprint.h"

namespace voxproof::dsp {

// Nearly the fingerprint that a recording had before it was played `speed` times as fast, for speeds from 0.8 to 1.25.
// Frame t was at t * speed, so two frames may share a time. What is now in bin k * speed was in bin k, where it
// advanced by k * (speed - 1) * kFingerprintAdvance * kFingerprintShift / kFingerprintWindow turns less. Only the
// lowest `bands` are filled.
Fingerprint UndoSpeed(const Fingerprint& played, double speed, int bands = kFingerprintBands);

}  // namespace voxproof::dsp
