#include "vocoder/voicing_costs.h"

#include <numeric>

#include "core/plan_cache.h"
#include "dsp/lane_frames.h"
#include "simd/shuffle.h"
#include "vocoder/correlation.h"
#include "vocoder/lanes.h"
#include "vocoder/tables.h"

namespace voxproof::vocoder {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr int kWindowFrames = 6;
constexpr int kGapFrames = 4;
constexpr float kPreEmphasis = 0.4F;
constexpr float kLagDamping = 0.96935F;  // Keeps linear prediction well conditioned.
// Talkin's VTRAN_C, VTR_S_C and VTR_A_C.
constexpr float kFixedCost = 0.005F;
constexpr float kStationarityWeight = 0.5F;
constexpr float kLevelWeight = 0.5F;

struct Window {
  explicit Window(int length)
      : weights(HannWindow(length)), power(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0F)) {}

  std::vector<float> weights;
  float power;
};

// A window of the signal in each lane.
struct Spectrum {
  // Starts as white noise.
  Spectrum(int order, float noise_energy)
      : correlation(RoundUp(order + 1, kLagBlock)), predictor(order + 1), energy(simd::Broadcast(noise_energy)) {
    correlation[0] = predictor[0] = error;
  }

  // Levinson and Durbin's recursion.
  void FitPredictor() {
    error = correlation[0];
    for (int order = 1; order < static_cast<int>(predictor.size()); ++order) {
      Vec sum{};
      for (int i = 0; i < order; ++i) sum += predictor[i] * correlation[order - i];
      const Vec reflection = -sum / error;
      predictor[order] = reflection;
      for (int low = 1, high = order - 1; low <= high; ++low, --high) {
        const Vec updated = predictor[low] + reflection * predictor[high];
        predictor[high] += reflection * predictor[low];
        predictor[low] = updated;
      }
      error *= 1.0F - reflection * reflection;
    }
  }

  std::vector<Vec> correlation;  // 1 at lag 0
  std::vector<Vec> predictor;
  Vec error = simd::Broadcast(1);
  Vec energy;
};

// `samples` holds the window's length, then as many zeros as there are lags.
void Measure(const Window& window, float noise_energy, Vec* samples, Spectrum& spectrum) {
  const int length = window.weights.size();
  RemoveMean(samples, length, length);
  Vec energy = simd::Broadcast(noise_energy);
  for (int n = 0; n < length; ++n) {
    const Vec weighted = samples[n] * window.weights[n];
    energy += weighted * weighted;
    samples[n] = samples[n + 1] * window.weights[n] - kPreEmphasis * weighted;
  }
  spectrum.energy = energy;

  std::vector<Vec>& correlation = spectrum.correlation;
  Correlate(samples, samples, length, correlation.size(), correlation.data());
  const Vec normaliser = kLagDamping / (correlation[0] + noise_energy * (1 + kPreEmphasis * kPreEmphasis));
  correlation[1] -= noise_energy * kPreEmphasis;
  for (Vec& value : correlation) value *= normaliser;
  correlation[0] = simd::Broadcast(1);
  spectrum.FitPredictor();
}

struct GapEarlier {
  static constexpr int Source(int lane) { return kLanes - kGapFrames + lane; }
};

// How many times more error the later predictor leaves in the earlier window than that window's own: 1 or more.
Vec ItakuraDistortion(const Spectrum& last_block, const Spectrum& block) {
  const int size = block.predictor.size();
  Vec error{};
  for (int lag = 0; lag < size; ++lag) {
    Vec product{};
    for (int i = 0; i + lag < size; ++i) product += block.predictor[i] * block.predictor[i + lag];
    const Vec earlier = simd::Shuffle<GapEarlier>(last_block.correlation[lag], block.correlation[lag]);
    error += (lag == 0 ? 1.0F : 2.0F) * product * earlier;
  }
  return simd::Max(error / simd::Shuffle<GapEarlier>(last_block.error, block.error), simd::Broadcast(1));
}

}  // namespace

VoicingCosts MeasureVoicingCosts(Audio audio, float noise_power) {
  const int shift = FrameShift(audio.sample_rate);
  const int frames = FrameCount(audio.samples.size(), audio.sample_rate);
  const int length = kWindowFrames * shift;
  const auto window = CachedPlan<Window>(length);
  const float noise_energy = noise_power * window->power;
  Spectrum block(2 + audio.sample_rate / 1000, noise_energy);
  Spectrum last_block = block;
  std::vector<Vec> samples(length + block.correlation.size());

  VoicingCosts costs{std::vector<float>(frames), std::vector<float>(frames)};
  for (int frame = 0; frame < frames; frame += kLanes) {
    // The two windows cross at the frame before, where the step into this one starts.
    const int start = (frame - 1 + kGapFrames / 2) * shift - length / 2;
    dsp::LaneFrames{audio.samples, start, shift, length}.CopyTo(samples.data());
    Measure(*window, noise_energy, samples.data(), block);

    const Vec stationarity = 0.2F / (ItakuraDistortion(last_block, block) - 0.8F);
    const Vec level_ratio = simd::Sqrt(block.energy / simd::Shuffle<GapEarlier>(last_block.energy, block.energy));
    const Vec either = kFixedCost + kStationarityWeight * stationarity;
    StoreFrames(either + kLevelWeight / level_ratio, costs.onset, frame);
    StoreFrames(either + kLevelWeight * level_ratio, costs.offset, frame);
    std::swap(block, last_block);
  }
  return costs;
}

}  // namespace voxproof::vocoder
