#pragma once

#include <vector>

#include "core/span.h"

namespace voxproof::vocoder {

// For each frame of mel-cepstra, the largest |w| at which the MLSA filter evaluates its approximation of exp(w).
std::vector<float> PadeRadii(ConstMatrix mel_cepstrum, float alpha);

}  // namespace voxproof::vocoder
