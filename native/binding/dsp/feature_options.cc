#include "binding/dsp/feature_options.h"

#include <cmath>

namespace voxproof::binding {
namespace {

constexpr double kMaxFrameMs = 1000;
constexpr int kMaxOverlap = 128;  // Frames that may cover one sample, which bounds the work a sample.
constexpr int kMaxFilters = 512;
constexpr int kMaxDeltaOrder = 3;
constexpr double kMaxDecibels = 200;

int ReadDuration(const Argument& milliseconds, int sample_rate, int min_samples) {
  const double min_ms = 1000.0 * min_samples / sample_rate;
  return static_cast<int>(std::lround(milliseconds.Number(min_ms, kMaxFrameMs) * sample_rate / 1000));
}

}  // namespace

dsp::Framing ReadFraming(const Argument& options, int sample_rate) {
  const int length = ReadDuration(options["frameLengthMs"], sample_rate, 2);
  return {length, ReadDuration(options["frameShiftMs"], sample_rate, (length + kMaxOverlap - 1) / kMaxOverlap)};
}

dsp::SpectrumOptions ReadSpectrumOptions(const Argument& options, int sample_rate) {
  return {ReadFraming(options, sample_rate), static_cast<float>(options["preEmphasis"].Number(0, 1)),
          static_cast<dsp::Window>(options["window"].Choice({"hamming", "hann", "blackman", "rectangular"}))};
}

dsp::FilterbankOptions ReadFilterbankOptions(const Argument& options, int sample_rate) {
  const double nyquist = sample_rate / 2.0;
  const Argument high = options["highHz"];
  const double high_hz = high.IsGiven() ? high.Number(1, nyquist) : nyquist;
  return {ReadSpectrumOptions(options, sample_rate),
          sample_rate,
          options["filters"].Integer(2, kMaxFilters),
          static_cast<dsp::FrequencyScale>(options["scale"].Choice({"mel", "linear"})),
          options["lowHz"].Number(0, high_hz - 1),
          high_hz};
}

dsp::CepstrumOptions ReadCepstrumOptions(const Argument& options, int sample_rate) {
  const dsp::FilterbankOptions filterbank = ReadFilterbankOptions(options, sample_rate);
  const int first = options["c0"].Boolean() ? 0 : 1;
  return {filterbank, first, options["cepstra"].Integer(1, filterbank.filters - 1) + 1 - first};
}

dsp::FrontEndOptions ReadFrontEndOptions(const Argument& options, int sample_rate) {
  const auto decibels = [&](const char* name) { return static_cast<float>(options[name].Number(0, kMaxDecibels)); };
  return {ReadCepstrumOptions(options, sample_rate),
          {decibels("rangeDb"), decibels("overFloorDb")},
          options["rasta"].Boolean(),
          ReadDeltaOrder(options["deltas"]),
          ReadNormalisation(options["normalisation"])};
}

int ReadDeltaOrder(const Argument& order) { return order.Integer(0, kMaxDeltaOrder); }

dsp::Normalisation ReadNormalisation(const Argument& normalisation) {
  return static_cast<dsp::Normalisation>(normalisation.Choice({"none", "mean", "mean-variance"}));
}

Span<const std::uint8_t> ReadFrameMask(const Argument& mask, int frames) {
  const Span<const std::uint8_t> flags = mask.Array<std::uint8_t>();
  mask.ExpectCount(flags.size(), frames, "flags (one a frame)");
  return flags;
}

}  // namespace voxproof::binding
