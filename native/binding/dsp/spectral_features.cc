#include "dsp/spectral_features.h"

#include <optional>

#include "binding/dsp/feature_options.h"
#include "binding/dsp/signal.h"
#include "dsp/front_end.h"

namespace voxproof::binding {
namespace {

template <typename Options>
struct Analysis {
  Span<const float> samples;
  Options options;
};

// The arguments (waveform, options).
template <typename Options>
Analysis<Options> ReadAnalysis(Call& call, Options (*read_options)(const Argument&, int)) {
  const Argument waveform = call.Arg(0, "waveform");
  return {ReadSignal(waveform["samples"]),
          read_options(call.Arg(1, "options"), ReadSampleRate(waveform["sampleRate"]))};
}

Napi::Value FrameEnergy(Call& call) {
  const auto input = ReadAnalysis(call, ReadFraming);
  return Fill(call, call.NewArray<float>(input.options.Count(input.samples.size())),
              [&](Span<float> output) { dsp::FrameEnergy(input.samples, input.options, output); });
}

Napi::Value PowerSpectrogram(Call& call) {
  const auto input = ReadAnalysis(call, ReadSpectrumOptions);
  return Fill(call, call.NewMatrix(input.options.framing.Count(input.samples.size()), input.options.bins()),
              [&](MutableMatrix output) { dsp::PowerSpectrogram(input.samples, input.options, output); });
}

Napi::Value LogFilterbank(Call& call) {
  const auto input = ReadAnalysis(call, ReadFilterbankOptions);
  return Fill(call, call.NewMatrix(input.options.spectrum.framing.Count(input.samples.size()), input.options.filters),
              [&](MutableMatrix output) { dsp::LogFilterbank(input.samples, input.options, output); });
}

Napi::Value Mfcc(Call& call) {
  const auto input = ReadAnalysis(call, ReadCepstrumOptions);
  const int frames = input.options.filterbank.spectrum.framing.Count(input.samples.size());
  return Fill(call, call.NewMatrix(frames, input.options.count),
              [&](MutableMatrix output) { dsp::Cepstra(input.samples, input.options, output); });
}

dsp::FrontEnd StartFrontEnd(Call& call) {
  const auto input = ReadAnalysis(call, ReadFrontEndOptions);
  const int frames = input.options.cepstrum.filterbank.spectrum.framing.Count(input.samples.size());
  if (static_cast<double>(frames) * input.options.cols() > kMaxValues) {
    throw LimitExceeded("The features would hold over " + std::to_string(kMaxValues) + " values");
  }
  const Argument speech = call.Arg(2, "speech");
  const auto given_speech = speech.IsGiven() ? std::optional(ReadFrameMask(speech, frames)) : std::nullopt;
  return call.Run([&] { return dsp::FrontEnd(input.samples, input.options, given_speech); });
}

Napi::Value DetectSpeech(Call& call) { return call.Copy(StartFrontEnd(call).speech()); }

Napi::Value SpeechFeatures(Call& call) {
  const dsp::FrontEnd front_end = StartFrontEnd(call);
  const Napi::Value features = Fill(call, call.NewMatrix(dsp::CountSelected(front_end.speech()), front_end.cols()),
                                    [&](MutableMatrix output) { front_end.Finish(output); });
  return call.Object({{"features", features}, {"speech", call.Copy(front_end.speech())}});
}

}  // namespace

void RegisterSpectralFeatures(Napi::Object exports) {
  Export(exports, "frameEnergy", FrameEnergy);
  Export(exports, "powerSpectrogram", PowerSpectrogram);
  Export(exports, "logFilterbank", LogFilterbank);
  Export(exports, "mfcc", Mfcc);
  Export(exports, "detectSpeech", DetectSpeech);
  Export(exports, "speechFeatures", SpeechFeatures);
}

}  // namespace voxproof::binding
