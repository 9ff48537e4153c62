#pragma once

#include <vector>

#include "simd/vector.h"

namespace voxproof::vocoder {

// Rewrites mel-cepstra c[size] as the b[size] for which
//   sum of c[m] A^m = b[0] + sum from m = 1 of b[m] Phi_m,
// where A = (z^-1 - alpha) / (1 - alpha z^-1) and Phi_m = (A + alpha) A^(m - 1), which has no delay-free path.
VOXPROOF_INLINE void ToFilterCoefficients(simd::Vec* values, int size, float alpha) {
  for (int m = size - 2; m >= 0; --m) values[m] -= alpha * values[m + 1];
}

// One MLSA filter a lane (Imai, Sumita and Furuichi, 1983): exp(b[0]) R(b[1] Phi_1) R(sum from m = 2 of b[m] Phi_m),
// where R is a Pade approximation of exp.
class MlsaLanes {
 public:
  static constexpr int kPadeOrder = 5;
  // R(w) is within 0.9 dB of exp(w) while |w| is below this. Beyond 7.65 the filter is unstable.
  static constexpr float kPadeRadius = 6.5F;

  // Starts at rest, at coefficients of zero. `size` is the order plus one.
  MlsaLanes(int size, float alpha);

  // Sets the coefficients to b[size] times `scale`.
  void JumpTo(const simd::Vec* b, simd::Vec scale);
  // Filters `count` samples in place, while the coefficients move in a straight line to b[size] times `scale`.
  void GlideTo(const simd::Vec* b, simd::Vec scale, simd::Vec* samples, int count);

 private:
  using Stages = simd::Vec[kPadeOrder];
  struct Section {
    Stages history[2];  // each stage's last two values, which take turns as the newer
  };

  void SetTarget(const simd::Vec* b, simd::Vec scale);
  void RunFirstOrder(simd::Vec* samples, int count);
  void RunHigherOrders(simd::Vec* samples, int count);
  template <int First>
  void RunStages(Stages& outputs);

  int size_;
  float alpha_;
  // b[0], b[1], then two taps for each section.
  std::vector<simd::Vec> weights_;
  std::vector<simd::Vec> target_;
  std::vector<simd::Vec> slopes_;
  Stages first_order_inputs_ = {};
  Stages first_order_states_ = {};
  Stages inputs_ = {};
  std::vector<Section> sections_;
  int newer_ = 0;
};

}  // namespace voxproof::vocoder
