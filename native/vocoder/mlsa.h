#pragma once

#include "core/span.h"
#include "vocoder/frames.h"

namespace voxproof::vocoder {

// Filters each utterance's samples in place by its mel-cepstra, which are interpolated from one frame to the next.
// All mel-cepstra have the same order, 1 or more.
void FilterMlsa(Span<const Utterance> utterances, int sample_rate, float alpha);

// Fills each utterance's samples with its excitation, and filters that.
void SynthesiseMlsa(Span<const Utterance> utterances, int sample_rate, float alpha);

}  // namespace voxproof::vocoder
