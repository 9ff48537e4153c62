#pragma once

#include "core/span.h"
#include "vocoder/frames.h"

namespace voxproof::vocoder {

// Harmonic plus noise synthesis: each frame gives a grain two shifts long, and the grains overlap and add.
// All mel-cepstra have the same order.
void SynthesiseHnm(Span<const Utterance> utterances, int sample_rate, float alpha);

}  // namespace voxproof::vocoder
