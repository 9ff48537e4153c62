#pragma once

#include "vocoder/frames.h"

namespace voxproof::vocoder {

// Writes pulses between voiced frames and Gaussian noise elsewhere to the utterance's samples, which start as zeros.
// Both have unit power at kPcmScale.
void Excite(const Utterance& utterance, int sample_rate);

}  // namespace voxproof::vocoder
