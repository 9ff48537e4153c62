#include "vocoder/cycles.h"

#include <string>
#include <vector>

#include "binding/dsp/signal.h"

namespace voxproof::binding {
namespace {

constexpr std::size_t kMaxPlaces = 1 << 16;

// A copy, which no other thread can change once it is checked.
std::vector<std::int32_t> ReadCentres(const Argument& argument, std::size_t sample_count) {
  const Span<const std::int32_t> borrowed = argument.Array<std::int32_t>();
  if (borrowed.size() > kMaxPlaces) throw LimitExceeded("There are at most " + std::to_string(kMaxPlaces) + " centres");
  std::vector<std::int32_t> centres(borrowed.begin(), borrowed.end());
  for (const int centre : centres) {
    if (centre < 0 || static_cast<std::size_t>(centre) >= sample_count) {
      throw argument.Invalid("indices of samples", std::to_string(centre));
    }
  }
  return centres;
}

Napi::Value FindPeriods(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  const std::vector<std::int32_t> centres = ReadCentres(call.Arg(1, "centres"), samples.size());
  const auto periods = call.NewArray<float>(centres.size());
  const auto periodicities = call.NewArray<float>(centres.size());
  Fill(call, periodicities, [&](Span<float> output) { vocoder::FindPeriods(samples, centres, periods.view, output); });
  return call.Object({{"periods", periods.value}, {"periodicities", periodicities.value}});
}

Napi::Value DescribeCycles(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  const std::vector<std::int32_t> centres = ReadCentres(call.Arg(1, "centres"), samples.size());
  const Argument periods_argument = call.Arg(2, "periods");
  const Span<const float> periods = ReadSignal(periods_argument);
  if (periods.size() != centres.size()) throw periods_argument.Invalid("one for each centre");
  return Fill(call, call.NewMatrix(static_cast<int>(centres.size()), vocoder::kCycleFeatures),
              [&](MutableMatrix output) { vocoder::DescribeCycles(samples, centres, periods, output); });
}

Napi::Value HarmonicBends(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  const std::vector<std::int32_t> centres = ReadCentres(call.Arg(1, "centres"), samples.size());
  const auto periodicities = call.NewArray<float>(centres.size());
  const auto bends = call.NewMatrix(static_cast<int>(centres.size()), vocoder::kBendFeatures);
  Fill(call, bends, [&](MutableMatrix output) {
    std::vector<float> periods(centres.size());
    vocoder::FindPeriods(samples, centres, periods, periodicities.view);
    vocoder::MeasureBends(samples, centres, periods, output);
  });
  return call.Object({{"bends", bends.value}, {"periodicities", periodicities.value}});
}

}  // namespace

void RegisterCycles(Napi::Object exports) {
  Export(exports, "findPeriods", FindPeriods);
  Export(exports, "describeCycles", DescribeCycles);
  Export(exports, "harmonicBends", HarmonicBends);
}

}  // namespace voxproof::binding
