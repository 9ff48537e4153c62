#pragma once

#include <vector>

#include "vocoder/frames.h"
#include "vocoder/lanes.h"
#include "vocoder/pitch.h"

namespace voxproof::vocoder {

// A peak of the normalised cross-correlation (NCCF) between a 7.5 ms window and the same window `lag` samples later.
struct NccfPeak {
  float lag;
  float height;
};

// RAPT's two passes: the NCCF at every lag of a decimated signal, then at the full rate near that one's peaks.
class PeriodSearch {
 public:
  static constexpr int kMaxPeaks = 19;

  // The NCCF is damped as if white noise of `noise_power` were added, so that faint hum is not taken for a voice.
  PeriodSearch(Audio audio, PitchRange range, float noise_power);

  // The candidate periods of kLanes frames from `first_frame` on, at most kMaxPeaks for each.
  const PerLane<std::vector<NccfPeak>>& Run(int first_frame);

  // A peak's height after the handicap that favours a period over its multiples.
  float Merit(NccfPeak peak) const { return peak.height * (1 - peak.lag * lag_weight_); }

 private:
  void Decimate(int start);
  void FindCoarsePeaks();
  void Refine(Excerpt frame, std::vector<NccfPeak>& peaks);
  void CorrelateNear(int first_lag, float reference_energy, float* nccf) const;

  Audio audio_;
  float noise_power_;
  int window_;
  float shortest_;  // periods, in samples
  float longest_;
  float lag_weight_;
  int decimation_;
  int coarse_window_;
  int first_coarse_lag_;
  int coarse_lags_;
  int fine_lags_;
  std::vector<float> low_pass_;
  std::vector<simd::Vec> decimated_;
  std::vector<simd::Vec> undecimated_;
  std::vector<simd::Vec> coarse_nccf_;
  std::vector<simd::Vec> frame_;      // along time, unlike the vectors above
  std::vector<simd::Vec> in_window_;  // 1 within the window and 0 past it
  std::vector<simd::Vec> reference_;
  std::vector<float> fine_nccf_;
  PerLane<std::vector<NccfPeak>> peaks_;
};

}  // namespace voxproof::vocoder
