#include "binding/vocoder/arguments.h"

#include "binding/dsp/signal.h"

namespace voxproof::binding {

int ReadVocoderRate(const Argument& rate) { return rate.Integer(4'000, 192'000); }

vocoder::Audio ReadVocoderAudio(const Argument& audio) {
  return {ReadSignal(audio["samples"]), ReadVocoderRate(audio["sampleRate"])};
}

// Stronger warping leaves part of the spectrum with so little weight that the envelope there can run wild.
double ReadAlpha(const Argument& alpha) { return alpha.Number(-0.5, 0.8); }

Span<const float> ReadStream(const Argument& stream, int frames) {
  const Span<const float> values = stream.FiniteFloats();
  stream.ExpectCount(values.size(), frames, "values (one every 5 ms)");
  return values;
}

}  // namespace voxproof::binding
