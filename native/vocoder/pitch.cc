#include "vocoder/pitch.h"

#include <cmath>
#include <vector>

#include "simd/math.h"
#include "simd/shuffle.h"
#include "vocoder/lanes.h"
#include "vocoder/period_search.h"
#include "vocoder/voicing_costs.h"

namespace voxproof::vocoder {
namespace {

using simd::IntVec;
using simd::kLanes;
using simd::Vec;

// Talkin's FREQ_WT over the frame shift in seconds, and his DOUBL_C.
constexpr float kJumpWeight = 0.02F / 0.005F;
constexpr float kOctaveJumpCost = 0.35F;
constexpr float kLogOctave = 0.693147181F;

// SPTK adds noise of this power before it tracks. A quiet recording gets less, so that its speech stays voiced.
float NoisePower(Span<const float> samples) {
  constexpr float kMostNoise = 50 / kPcmScale;
  constexpr float kLeastNoise = 1e-7F;
  constexpr float kShareOfPeak = 0.01F;
  Vec peak{};
  for (std::size_t n = 0; n < samples.size(); n += kLanes) peak = simd::Max(simd::Abs(Excerpt{samples}.Load(n)), peak);
  const float deviation = std::clamp(kShareOfPeak * simd::MaxOfLanes(peak), kLeastNoise, kMostNoise);
  return deviation * deviation;
}

// The cheapest paths through the frames so far.
class Trellis {
 public:
  explicit Trellis(int frames) { nodes_.reserve(4 * frames); }

  void Extend(const std::vector<NccfPeak>& peaks, const PeriodSearch& search, float onset_cost, float offset_cost) {
    Column next;
    next.voiced = peaks.size();
    next.first_node = nodes_.size();
    float highest = 0;
    float lags[kVectors * kLanes] = {};
    float merits[kVectors * kLanes] = {};
    for (int i = 0; i < next.voiced; ++i) {
      lags[i] = peaks[i].lag;
      merits[i] = search.Merit(peaks[i]);
      highest = std::max(highest, peaks[i].height);
    }

    // Costs are kept relative to staying unvoiced, so that they stay small.
    float unvoiced_cost = 0;
    int unvoiced_origin = last_.UnvoicedNode();
    for (int i = 0; i < last_.voiced; ++i) {
      if (last_.costs[i] + offset_cost < unvoiced_cost) {
        unvoiced_cost = last_.costs[i] + offset_cost;
        unvoiced_origin = last_.first_node + i;
      }
    }
    unvoiced_cost += highest;

    for (int first = 0; first < next.voiced; first += kLanes) {
      const Vec log_lags = simd::Log(simd::Load(lags + first));
      Vec costs = simd::Broadcast(onset_cost);
      IntVec origins = IntVec{} + last_.UnvoicedNode();
      for (int i = 0; i < last_.voiced; ++i) {
        const Vec jump = simd::Abs(log_lags - last_.log_lags[i]);
        const Vec cost = last_.costs[i] + kJumpWeight * simd::Min(jump, kOctaveJumpCost + simd::Abs(jump - kLogOctave));
        origins = cost < costs ? IntVec{} + (last_.first_node + i) : origins;
        costs = simd::Min(cost, costs);
      }
      simd::Store(log_lags, next.log_lags + first);
      simd::Store(costs + (1 - unvoiced_cost) - simd::Load(merits + first), next.costs + first);
      for (int i = first; i < std::min(first + kLanes, next.voiced); ++i)
        nodes_.push_back({lags[i], origins[i - first]});
    }
    nodes_.push_back({0, unvoiced_origin});
    last_ = next;
  }

  void WriteCheapestPath(int sample_rate, Span<float> f0) const {
    const float* cheapest = std::min_element(last_.costs, last_.costs + last_.voiced);
    int node = last_.voiced > 0 && *cheapest < 0 ? last_.first_node + (cheapest - last_.costs) : last_.UnvoicedNode();
    for (std::size_t frame = f0.size(); frame-- > 0; node = nodes_[node].origin) {
      f0[frame] = nodes_[node].lag > 0 ? sample_rate / nodes_[node].lag : 0;
    }
  }

 private:
  static constexpr int kVectors = simd::VectorsFor(PeriodSearch::kMaxPeaks);

  struct Node {
    float lag;  // 0 if unvoiced
    int origin;
  };

  // A frame's nodes: the voiced ones, then the unvoiced one.
  struct Column {
    int UnvoicedNode() const { return first_node + voiced; }

    int first_node = 0;
    int voiced = 0;
    float log_lags[kVectors * kLanes] = {};
    float costs[kVectors * kLanes] = {};
  };

  std::vector<Node> nodes_;
  Column last_;
};

}  // namespace

void TrackPitch(Audio audio, PitchRange range, Span<float> f0) {
  const int frames = f0.size();
  const float noise_power = NoisePower(audio.samples);
  const VoicingCosts costs = MeasureVoicingCosts(audio, noise_power);
  PeriodSearch search(audio, range, noise_power);
  Trellis trellis(frames);
  for (int first = 0; first < frames; first += kLanes) {
    const auto& peaks = search.Run(first);
    for (int frame = first; frame < std::min(first + kLanes, frames); ++frame) {
      trellis.Extend(peaks[frame - first], search, costs.onset[frame], costs.offset[frame]);
    }
  }
  trellis.WriteCheapestPath(audio.sample_rate, f0);
}

}  // namespace voxproof::vocoder
