#include "dsp/spectral_features.h"

#include <cmath>
#include <numeric>

#include "core/plan_cache.h"
#include "dsp/filterbank.h"
#include "dsp/lane_spectrum.h"
#include "simd/product.h"
#include "simd/shuffle.h"

namespace voxproof::dsp {
namespace {

using simd::kLanes;
using simd::Vec;

struct CosineTransform {
  CosineTransform(int inputs, int first, int count) {
    for (int k = first; k < first + count; ++k) {
      const double scale = std::sqrt((k == 0 ? 1.0 : 2.0) / inputs);
      for (int n = 0; n < inputs; ++n) weights.push_back(scale * std::cos(simd::kPi * k * (n + 0.5) / inputs));
    }
  }

  std::vector<float> weights;
};

void StoreFrames(Vec values, Span<float> target, int frame) {
  simd::StoreFirst(values, &target[frame], std::min(kLanes, static_cast<int>(target.size()) - frame));
}

// Calls visit(first_frame, energy, log_energies) for each group of kLanes frames.
template <typename Visit>
void ForEachFilterbank(Span<const float> samples, const FilterbankOptions& options, Visit visit) {
  const auto filterbank = CachedPlan<Filterbank>(options.spectrum.fft_size(), options.sample_rate, options.filters,
                                                 options.scale, options.low_hz, options.high_hz);
  LaneSpectrum spectrum(options.spectrum);
  simd::Buffer log_energies(options.filters);
  const int frames = options.spectrum.framing.Count(samples.size());
  for (int frame = 0; frame < frames; frame += kLanes) {
    const Vec energy = spectrum.Load(samples, frame);
    spectrum.Transform();
    filterbank->Apply(spectrum, log_energies.data());
    visit(frame, energy, log_energies.data());
  }
}

}  // namespace

void FrameEnergy(Span<const float> samples, Framing framing, Span<float> decibels) {
  LaneSpectrum spectrum({framing, 0, Window::kRectangular});
  for (int frame = 0; frame < static_cast<int>(decibels.size()); frame += kLanes) {
    StoreFrames(spectrum.Load(samples, frame), decibels, frame);
  }
}

void PowerSpectrogram(Span<const float> samples, const SpectrumOptions& options, MutableMatrix power) {
  LaneSpectrum spectrum(options);
  for (int frame = 0; frame < power.rows; frame += kLanes) {
    spectrum.Load(samples, frame);
    spectrum.Transform();
    simd::ColumnsToRows([&](int bin) { return spectrum.Power(bin); }, power, frame);
  }
}

void LogFilterbank(Span<const float> samples, const FilterbankOptions& options, MutableMatrix log_energies) {
  ForEachFilterbank(samples, options, [&](int frame, Vec /*energy*/, const Vec* bands) {
    simd::LanesToRows(bands, log_energies, frame);
  });
}

FrameLevels Cepstra(Span<const float> samples, const CepstrumOptions& options, MutableMatrix cepstra) {
  const int filters = options.filterbank.filters;
  const auto cosines = CachedPlan<CosineTransform>(filters, options.first, options.count);
  simd::Buffer coefficients(options.count);
  FrameLevels levels{std::vector<float>(cepstra.rows), std::vector<float>(cepstra.rows)};
  ForEachFilterbank(samples, options.filterbank, [&](int frame, Vec energy, const Vec* bands) {
    simd::MultiplyLanes({cosines->weights.data(), options.count, filters}, bands, coefficients.data());
    simd::LanesToRows(coefficients.data(), cepstra, frame);
    StoreFrames(energy, levels.energy, frame);
    StoreFrames(std::accumulate(bands, bands + filters, Vec{}) * (kDecibelsPerLog / filters), levels.mean_band, frame);
  });
  return levels;
}

}  // namespace voxproof::dsp
