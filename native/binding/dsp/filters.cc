#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "binding/dsp/signal.h"
#include "dsp/biquad.h"
#include "dsp/convolution.h"
#include "dsp/resampling.h"

namespace voxproof::binding {
namespace {

constexpr std::size_t kMaxResponseLength = 1 << 22;
constexpr std::size_t kMaxSections = 256;
constexpr double kMaxCoefficient = 1e12;
constexpr double kMaxSpeedChange = 16;

Output<Span<float>> NewSignalOfLength(const Call& call, const Argument& length, double default_length) {
  return NewSignal(call, length.IsGiven() ? length.Integer(0, kMaxSignalLength) : default_length);
}

Napi::Value Resample(Call& call) {
  const Argument waveform = call.Arg(0, "waveform");
  const Span<const float> samples = ReadSignal(waveform["samples"]);
  const int from_rate = ReadSampleRate(waveform["sampleRate"]);
  const int to_rate = ReadSampleRate(call.Arg(1, "sampleRate"));
  const double length = std::ceil(static_cast<double>(samples.size()) * to_rate / from_rate);
  if (from_rate == to_rate) return call.Env().Undefined();
  return Fill(call, NewSignal(call, length),
              [&](Span<float> output) { dsp::Resample(samples, from_rate, to_rate, output); });
}

Napi::Value ChangeSpeed(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  const double factor = call.Arg(1, "factor").Number(1 / kMaxSpeedChange, kMaxSpeedChange);
  return Fill(call, NewSignalOfLength(call, call.Arg(2, "length"), std::round(samples.size() / factor)),
              [&](Span<float> output) { dsp::ChangeSpeed(samples, factor, output); });
}

Napi::Value Convolve(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  const Span<const float> response = ReadSignal(call.Arg(1, "response"));
  if (response.size() > kMaxResponseLength) {
    throw LimitExceeded("A response may hold up to " + std::to_string(kMaxResponseLength) + " samples");
  }
  const Argument options = call.Arg(2, "options");
  const int skip = options["skip"].IsGiven() ? options["skip"].Integer(0, kMaxSignalLength) : 0;
  const int whole = samples.empty() || response.empty() ? 0 : static_cast<int>(samples.size() + response.size() - 1);
  return Fill(call, NewSignalOfLength(call, options["length"], std::max(whole - skip, 0)),
              [&](Span<float> output) { dsp::Convolve(samples, response, skip, output); });
}

dsp::Biquad ReadBiquad(const Argument& section) {
  const auto read = [&](const char* name) { return section[name].Number(-kMaxCoefficient, kMaxCoefficient); };
  const dsp::Biquad biquad{read("b0"), read("b1"), read("b2"), read("a1"), read("a2")};
  if (!biquad.IsStable()) throw section.Invalid("a stable filter", "one with a pole on or outside the unit circle");
  return biquad;
}

Napi::Value BiquadFilter(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  const std::vector<Argument> sections = call.Arg(1, "sections").List();
  if (sections.size() > kMaxSections) {
    throw LimitExceeded("A filter may have up to " + std::to_string(kMaxSections) + " sections");
  }
  std::vector<dsp::Biquad> biquads(sections.size());
  std::transform(sections.begin(), sections.end(), biquads.begin(), ReadBiquad);
  return Fill(call, call.NewArray<float>(samples.size()), [&](Span<float> output) {
    std::copy(samples.begin(), samples.end(), output.begin());
    for (const dsp::Biquad& biquad : biquads) dsp::FilterBiquad(biquad, output);
  });
}

}  // namespace

void RegisterFilters(Napi::Object exports) {
  Export(exports, "resample", Resample);
  Export(exports, "changeSpeed", ChangeSpeed);
  Export(exports, "convolve", Convolve);
  Export(exports, "biquadFilter", BiquadFilter);
}

}  // namespace voxproof::binding
