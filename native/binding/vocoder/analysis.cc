#include "binding/call.h"
#include "binding/dsp/signal.h"
#include "binding/vocoder/arguments.h"
#include "vocoder/mel_cepstrum.h"
#include "vocoder/pitch.h"
#include "vocoder/voiced_band.h"

namespace voxproof::binding {
namespace {

constexpr double kHighestF0 = 2000;

int FramesOf(vocoder::Audio audio) { return vocoder::FrameCount(audio.samples.size(), audio.sample_rate); }

Napi::Value MelCepstrum(Call& call) {
  const vocoder::Audio audio = ReadVocoderAudio(call.Arg(0, "audio"));
  const double alpha = ReadAlpha(call.Arg(2, "alpha"));
  const int highest = std::min(kMaxMelCepstralOrder, vocoder::HighestResolvedOrder(audio.sample_rate, alpha));
  const int order = call.Arg(1, "order").Integer(1, highest);
  return Fill(call, call.NewMatrix(FramesOf(audio), order + 1),
              [&](MutableMatrix cepstra) { vocoder::AnalyseMelCepstrum(audio, alpha, cepstra); });
}

Napi::Value Pitch(Call& call) {
  const vocoder::Audio audio = ReadVocoderAudio(call.Arg(0, "audio"));
  const double highest = std::min(kHighestF0, audio.sample_rate / 4.0);
  const double min_f0 = call.Arg(1, "minF0").Number(vocoder::kLowestF0, highest - 1);
  const double max_f0 = call.Arg(2, "maxF0").Number(min_f0 + 1, highest);
  const vocoder::PitchRange range{static_cast<float>(min_f0), static_cast<float>(max_f0)};
  return Fill(call, call.NewArray<float>(FramesOf(audio)),
              [&](Span<float> f0) { vocoder::TrackPitch(audio, range, f0); });
}

Napi::Value MaxVoicedFrequency(Call& call) {
  const vocoder::Audio audio = ReadVocoderAudio(call.Arg(0, "audio"));
  const Span<const float> f0 = ReadStream(call.Arg(1, "f0"), FramesOf(audio));
  return Fill(call, call.NewArray<float>(f0.size()),
              [&](Span<float> frequencies) { vocoder::FindMaxVoicedFrequency(audio, f0, frequencies); });
}

}  // namespace

void RegisterVocoderAnalysis(Napi::Object exports) {
  Export(exports, "melCepstrum", MelCepstrum);
  Export(exports, "pitch", Pitch);
  Export(exports, "maxVoicedFrequency", MaxVoicedFrequency);
}

}  // namespace voxproof::binding
