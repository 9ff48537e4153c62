#include "vocoder/period_search.h"

#include <cmath>

#include "dsp/lane_frames.h"
#include "simd/math.h"
#include "simd/shuffle.h"
#include "vocoder/correlation.h"
#include "vocoder/tables.h"

namespace voxproof::vocoder {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr int kMatchWindowMicroseconds = 7'500;
// Talkin's CAND_TR and LAG_WT.
constexpr float kPeakThreshold = 0.3F;
constexpr float kLagWeight = 0.3F;
constexpr int kFineBlock = 7;
constexpr int kDecimationBlock = 8;

std::vector<float> LowPass(int half_length, int decimation) {
  std::vector<float> taps = HannWindow(2 * half_length + 1);
  for (int n = -half_length; n <= half_length; ++n) {
    taps[half_length + n] *= n == 0 ? 1.0 / decimation : std::sin(simd::kPi * n / decimation) / (simd::kPi * n);
  }
  return taps;
}

// The top of the parabola through three values a lag apart, of which the middle one is the highest.
NccfPeak Vertex(int lag, float before, float height, float after) {
  const float bend = 2 * height - before - after;
  const float offset = bend > 1e-6F ? 0.5F * (after - before) / bend : 0;
  return {lag + (std::abs(offset) <= 0.5F ? offset : 0), height + 0.25F * (after - before) * offset};
}

}  // namespace

PeriodSearch::PeriodSearch(Audio audio, PitchRange range, float noise_power)
    : audio_(audio),
      noise_power_(noise_power),
      window_(SamplesIn(kMatchWindowMicroseconds, audio.sample_rate)),
      shortest_(audio.sample_rate / range.max_f0),
      longest_(audio.sample_rate / range.min_f0),
      lag_weight_(kLagWeight / longest_),
      decimation_(std::max<int>(1, audio.sample_rate / std::max(2000.0F, 4 * range.max_f0))),
      coarse_window_(1 + window_ / decimation_),
      first_coarse_lag_(static_cast<int>(shortest_ / decimation_) - 1),
      coarse_lags_(static_cast<int>(longest_ / decimation_) + 3 - first_coarse_lag_),
      fine_lags_(kFineBlock * ((decimation_ + kFineBlock) / (kFineBlock + 1))),
      low_pass_(LowPass(FrameShift(audio.sample_rate) / 2, decimation_)),
      decimated_(RoundUp(coarse_window_ + first_coarse_lag_ + RoundUp(coarse_lags_, kLagBlock), kDecimationBlock)),
      undecimated_(decimated_.size() * decimation_ + low_pass_.size()),
      coarse_nccf_(RoundUp(coarse_lags_, kLagBlock)),
      frame_(simd::VectorsFor(window_) + simd::VectorsFor(static_cast<int>(longest_) + fine_lags_ + 1)),
      in_window_(simd::VectorsFor(window_)),
      reference_(in_window_.size()),
      fine_nccf_(fine_lags_) {
  for (int n = 0; n < window_; ++n) in_window_[n / kLanes][n % kLanes] = 1;
}

const PerLane<std::vector<NccfPeak>>& PeriodSearch::Run(int first_frame) {
  // Starting a frame early puts the middle of the samples compared near the frame's centre.
  const int shift = FrameShift(audio_.sample_rate);
  const int start = (first_frame - 1) * shift;
  Decimate(start);
  FindCoarsePeaks();
  for (int lane = 0; lane < kLanes; ++lane) {
    if (!peaks_[lane].empty()) Refine({audio_.samples, start + lane * shift}, peaks_[lane]);
  }
  return peaks_;
}

void PeriodSearch::Decimate(int start) {
  const int taps = low_pass_.size();
  const int needed = coarse_window_ + first_coarse_lag_ + coarse_lags_;
  const int shift = FrameShift(audio_.sample_rate);
  dsp::LaneFrames{audio_.samples, start - taps / 2, shift, needed * decimation_ + taps}.CopyTo(undecimated_.data());
  for (int first = 0; first < needed; first += kDecimationBlock) {
    Vec sums[kDecimationBlock] = {};
    for (int tap = 0; tap < taps; ++tap) {
#pragma GCC unroll 8
      for (int i = 0; i < kDecimationBlock; ++i)
        sums[i] += low_pass_[tap] * undecimated_[(first + i) * decimation_ + tap];
    }
#pragma GCC unroll 8
    for (int i = 0; i < kDecimationBlock; ++i) decimated_[first + i] = sums[i];
  }
  RemoveMean(decimated_.data(), coarse_window_, needed);
}

void PeriodSearch::FindCoarsePeaks() {
  const Vec* lagged = &decimated_[first_coarse_lag_];
  Vec* nccf = coarse_nccf_.data();
  Correlate(decimated_.data(), lagged, coarse_window_, coarse_nccf_.size(), nccf);
  const Vec noise_energy = simd::Broadcast(noise_power_ * coarse_window_ / decimation_);
  Vec reference_energy = noise_energy;
  Vec lagged_energy = noise_energy;
  for (int n = 0; n < coarse_window_; ++n) {
    reference_energy += decimated_[n] * decimated_[n];
    lagged_energy += lagged[n] * lagged[n];
  }
  Vec highest{};
  for (int i = 0; i < coarse_lags_; ++i) {
    nccf[i] /= simd::Sqrt(reference_energy * simd::Max(lagged_energy, noise_energy));
    highest = simd::Max(nccf[i], highest);
    lagged_energy += lagged[i + coarse_window_] * lagged[i + coarse_window_] - lagged[i] * lagged[i];
  }

  for (std::vector<NccfPeak>& peaks : peaks_) peaks.clear();
  for (int i = 1; i + 1 < coarse_lags_; ++i) {
    const auto is_peak = (nccf[i] > kPeakThreshold * highest) & (nccf[i] > nccf[i - 1]) & (nccf[i] >= nccf[i + 1]);
    for (unsigned lanes = simd::LaneBits(is_peak); lanes != 0; lanes &= lanes - 1) {
      const int lane = __builtin_ctz(lanes);
      const NccfPeak peak = Vertex(first_coarse_lag_ + i, nccf[i - 1][lane], nccf[i][lane], nccf[i + 1][lane]);
      peaks_[lane].push_back({peak.lag * decimation_, peak.height});
    }
  }
  const auto by_merit = [&](NccfPeak a, NccfPeak b) { return Merit(a) < Merit(b); };
  for (std::vector<NccfPeak>& peaks : peaks_) {
    while (peaks.size() > kMaxPeaks) peaks.erase(std::min_element(peaks.begin(), peaks.end(), by_merit));
  }
}

// nccf[kFineBlock], from `first_lag` on.
void PeriodSearch::CorrelateNear(int first_lag, float reference_energy, float* nccf) const {
  const float* lagged = reinterpret_cast<const float*>(frame_.data()) + first_lag;
  Vec products[kFineBlock] = {};
  Vec squares{};
  for (std::size_t v = 0; v < reference_.size(); ++v) {
    const Vec first = simd::Load(lagged + v * kLanes);
    squares += first * in_window_[v] * first;
#pragma GCC unroll 7
    for (int k = 0; k < kFineBlock; ++k) products[k] += reference_[v] * simd::Load(lagged + v * kLanes + k);
  }
  float energy = simd::SumOfLanes(squares);
#pragma GCC unroll 7
  for (int k = 0; k < kFineBlock; ++k) {
    const float lagged_energy = std::max(energy, 0.0F) + noise_power_ * window_;
    nccf[k] = simd::SumOfLanes(products[k]) / std::sqrt(reference_energy * lagged_energy);
    energy += lagged[k + window_] * lagged[k + window_] - lagged[k] * lagged[k];
  }
}

void PeriodSearch::Refine(Excerpt frame, std::vector<NccfPeak>& peaks) {
  Vec sum{};
  for (std::size_t v = 0; v < in_window_.size(); ++v) sum += frame.Load(v * kLanes) * in_window_[v];
  const float mean = simd::SumOfLanes(sum) / window_;
  for (std::size_t v = 0; v < frame_.size(); ++v) frame_[v] = frame.Load(v * kLanes) - mean;
  Vec squares{};
  for (std::size_t v = 0; v < in_window_.size(); ++v) {
    reference_[v] = frame_[v] * in_window_[v];
    squares += reference_[v] * reference_[v];
  }
  const float reference_energy = simd::SumOfLanes(squares) + noise_power_ * window_;

  float* nccf = fine_nccf_.data();
  float highest = 0;
  for (NccfPeak& peak : peaks) {
    const int centre = std::lrint(std::clamp(peak.lag, shortest_, longest_));
    const int first_lag = std::max(1, centre - fine_lags_ / 2);
    for (int k = 0; k < fine_lags_; k += kFineBlock) CorrelateNear(first_lag + k, reference_energy, nccf + k);
    const int top = std::max_element(nccf, nccf + fine_lags_) - nccf;
    const bool inside = top > 0 && top + 1 < fine_lags_;
    const float lag = inside ? Vertex(first_lag + top, nccf[top - 1], nccf[top], nccf[top + 1]).lag : first_lag + top;
    peak = {std::clamp(lag, shortest_, longest_), nccf[top]};
    highest = std::max(highest, peak.height);
  }
  const auto is_low = [&](NccfPeak peak) { return !(peak.height > kPeakThreshold * highest); };
  peaks.erase(std::remove_if(peaks.begin(), peaks.end(), is_low), peaks.end());
}

}  // namespace voxproof::vocoder
