#include "dsp/pointwise.h"

#include <cfloat>

#include "binding/dsp/signal.h"

namespace voxproof::binding {
namespace {

constexpr double kMaxDrive = 1e12;

Napi::Value SignalLevel(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  const dsp::SignalLevel level = call.Run([&] { return dsp::MeasureLevel(samples); });
  const auto rms = static_cast<float>(level.rms);
  ExpectFiniteResult({&rms, 1});
  return call.Object(
      {{"mean", call.Number(level.mean)}, {"rms", call.Number(level.rms)}, {"peak", call.Number(level.peak)}});
}

Napi::Value Amplify(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  const double gain = call.Arg(1, "gain").Number(-FLT_MAX, FLT_MAX);
  return Fill(call, call.NewArray<float>(samples.size()),
              [&](Span<float> output) { dsp::Amplify(samples, gain, output); });
}

Napi::Value SoftClip(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  const double drive = call.Arg(1, "drive").Number(0, kMaxDrive);
  return Fill(call, call.NewArray<float>(samples.size()),
              [&](Span<float> output) { dsp::SoftClip(samples, drive, output); });
}

// Adds noise to `samples`, or to the output's own zeros.
Napi::Value WithNoise(Call& call, Span<const float> samples, std::size_t length) {
  const std::uint32_t seed = call.Arg(1, "seed").Seed();
  const double deviation = call.Arg(2, "deviation").Number(0, FLT_MAX);
  return Fill(call, call.NewArray<float>(length), [&](Span<float> output) {
    dsp::AddNoise(samples.empty() ? Span<const float>(output) : samples, seed, deviation, output);
  });
}

Napi::Value AddNoise(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  return WithNoise(call, samples, samples.size());
}

Napi::Value GaussianNoise(Call& call) {
  return WithNoise(call, {}, call.Arg(0, "length").Integer(0, kMaxSignalLength));
}

}  // namespace

void RegisterPointwise(Napi::Object exports) {
  Export(exports, "signalLevel", SignalLevel);
  Export(exports, "amplify", Amplify);
  Export(exports, "softClip", SoftClip);
  Export(exports, "addNoise", AddNoise);
  Export(exports, "gaussianNoise", GaussianNoise);
}

}  // namespace voxproof::binding
