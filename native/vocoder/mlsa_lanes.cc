#include "vocoder/mlsa_lanes.h"

#include "simd/math.h"

// The chain of all-pass delays runs two at a time. With g[j] = A^(2j) z^-1 / (1 - alpha z^-1)^2,
//   Phi_(2j+1) = (1 - alpha^2) (1 - alpha z^-1) g[j]   and   Phi_(2j+2) = (1 - alpha^2) (z^-1 - alpha) g[j],
// so two taps on each g[j] give the same output as the usual form, with half its stores and half its latency.

namespace voxproof::vocoder {
namespace {

using simd::Vec;

constexpr int kStages = MlsaLanes::kPadeOrder;
// The published minimax coefficients of w to w^5 in P, where R(w) = P(w) / P(-w).
constexpr float kPade[kStages] = {0.4999391F, 0.1107098F, 0.01369984F, 0.0009564853F, 0.00003041721F};

// Closes the loop round a cascade of equal stages: returns R's output, and sets each stage's next input.
VOXPROOF_INLINE Vec CloseLoop(Vec input, const Vec (&outputs)[kStages], Vec (&next_inputs)[kStages]) {
  const Vec odd = kPade[0] * outputs[0] + kPade[2] * outputs[2] + kPade[4] * outputs[4];
  const Vec fed_back = (input - kPade[1] * outputs[1] - kPade[3] * outputs[3]) + odd;
  next_inputs[0] = fed_back;
#pragma GCC unroll 4
  for (int stage = 1; stage < kStages; ++stage) next_inputs[stage] = outputs[stage - 1];
  return input + 2.0F * odd;
}

}  // namespace

MlsaLanes::MlsaLanes(int size, float alpha)
    : size_(size),
      alpha_(alpha),
      weights_(2 + size / 2 * 2),
      target_(weights_.size()),
      slopes_(weights_.size()),
      sections_(size / 2) {}

void MlsaLanes::SetTarget(const Vec* b, Vec scale) {
  const Vec tap_scale = scale * (1 - alpha_ * alpha_);
  target_[0] = b[0] * scale;
  target_[1] = b[1] * tap_scale;
  for (int m = 1; m < size_; m += 2) {
    const Vec odd = m > 1 ? b[m] * tap_scale : Vec{};
    const Vec even = m + 1 < size_ ? b[m + 1] * tap_scale : Vec{};
    target_[m + 1] = odd - alpha_ * even;
    target_[m + 2] = even - alpha_ * odd;
  }
}

void MlsaLanes::JumpTo(const Vec* b, Vec scale) {
  SetTarget(b, scale);
  weights_.swap(target_);
}

void MlsaLanes::GlideTo(const Vec* b, Vec scale, Vec* samples, int count) {
  SetTarget(b, scale);
  for (std::size_t i = 0; i < weights_.size(); ++i) slopes_[i] = (target_[i] - weights_[i]) * (1.0F / count);
  RunFirstOrder(samples, count);
  RunHigherOrders(samples, count);
  weights_.swap(target_);
}

void MlsaLanes::RunFirstOrder(Vec* samples, int count) {
  const float alpha = alpha_;
  const Vec gain_ratio = simd::Exp(slopes_[0]);
  const Vec slope = slopes_[1];
  Vec gain = simd::Exp(weights_[0]);
  Vec weight = weights_[1];
  Stages inputs;
  Stages states;
  std::copy_n(first_order_inputs_, kStages, inputs);
  std::copy_n(first_order_states_, kStages, states);
  for (int n = 0; n < count; ++n) {
    Stages outputs;
#pragma GCC unroll 5
    for (int stage = 0; stage < kStages; ++stage) {
      states[stage] = inputs[stage] + alpha * states[stage];
      outputs[stage] = states[stage] * weight;
    }
    samples[n] = CloseLoop(samples[n] * gain, outputs, inputs);
    gain *= gain_ratio;
    weight += slope;
  }
  std::copy_n(inputs, kStages, first_order_inputs_);
  std::copy_n(states, kStages, first_order_states_);
}

// Advances the stages from First on by one sample, as many at a time as the registers hold.
template <int First>
VOXPROOF_INLINE void MlsaLanes::RunStages(Stages& outputs) {
  constexpr int kCount = std::min(kStages - First, simd::kRegisters > 16 ? kStages : 3);
  constexpr bool kLast = First + kCount == kStages;
  const float twice_alpha = 2 * alpha_;
  const float alpha_squared = alpha_ * alpha_;
  Vec* taps = &weights_[2];
  const Vec* slopes = &slopes_[2];
  const int sections = sections_.size();
  Section* section = sections_.data();
  const int newer = newer_;

  // The section before, at this sample, the last one and the one before that.
  Vec now[kCount];
  Vec last[kCount];
  Vec earlier[kCount];
  Vec sums[kCount] = {};
  const auto run_section = [&](int index, auto next_value) __attribute__((always_inline)) {
    const Vec* newer_values = section[index].history[newer] + First;
    Vec* older_values = section[index].history[1 - newer] + First;
    const Vec tap = taps[2 * index];
    const Vec delayed_tap = taps[2 * index + 1];
#pragma GCC unroll 5
    for (int i = 0; i < kCount; ++i) {
      const Vec own_last = newer_values[i];
      const Vec own_earlier = older_values[i];
      older_values[i] = now[i] = next_value(i, own_last, own_earlier);
      last[i] = own_last;
      earlier[i] = own_earlier;
      sums[i] += delayed_tap * own_last + tap * now[i];
    }
    if constexpr (kLast) {
      taps[2 * index] = tap + slopes[2 * index];
      taps[2 * index + 1] = delayed_tap + slopes[2 * index + 1];
    }
  };

  run_section(0, [&](int i, Vec own_last, Vec own_earlier) {
    return inputs_[First + i] + (twice_alpha * own_last - alpha_squared * own_earlier);
  });
#pragma GCC unroll 2
  for (int index = 1; index < sections; ++index) {
    run_section(index, [&](int i, Vec own_last, Vec own_earlier) {
      return earlier[i] + twice_alpha * (own_last - last[i]) + alpha_squared * (now[i] - own_earlier);
    });
  }
#pragma GCC unroll 5
  for (int i = 0; i < kCount; ++i) outputs[First + i] = sums[i];
  if constexpr (!kLast) RunStages<First + kCount>(outputs);
}

void MlsaLanes::RunHigherOrders(Vec* samples, int count) {
  for (int n = 0; n < count; ++n) {
    Stages outputs;
    RunStages<0>(outputs);
    samples[n] = CloseLoop(samples[n], outputs, inputs_);
    newer_ = 1 - newer_;
  }
}

}  // namespace voxproof::vocoder
