#pragma once

#include <napi.h>

#include "binding/argument.h"
#include "vocoder/frames.h"

namespace voxproof::binding {

inline constexpr int kMaxMelCepstralOrder = 127;

int ReadVocoderRate(const Argument& rate);
// { samples, sampleRate }
vocoder::Audio ReadVocoderAudio(const Argument& audio);
double ReadAlpha(const Argument& alpha);
// One finite value a frame.
Span<const float> ReadStream(const Argument& stream, int frames);

void RegisterVocoderAnalysis(Napi::Object exports);
void RegisterVocoderSynthesis(Napi::Object exports);

}  // namespace voxproof::binding
