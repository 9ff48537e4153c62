#pragma once

#include "core/span.h"
#include "vocoder/frames.h"

namespace voxproof::vocoder {

// Mel-cepstral analysis (Fukada, Tokuda, Kobayashi and Imai, 1992). Each frame's c minimises the mean over frequency of
//   exp(R) - R - 1,  where R = log(periodogram) - 2 sum over m of c[m] cos(m * warped frequency).
// `cepstra` is frames x (order + 1).
void AnalyseMelCepstrum(Audio audio, double alpha, MutableMatrix cepstra);

// Above this order, cos(m * warped frequency) swings faster than a frame's FFT has bins, and the fit has no one answer.
int HighestResolvedOrder(int sample_rate, double alpha);

}  // namespace voxproof::vocoder
