#pragma once

#include <napi.h>

#include "binding/call.h"

namespace voxproof::binding {

inline constexpr int kMinSampleRate = 1000;
inline constexpr int kMaxSampleRate = 384000;
inline constexpr int kMaxSignalLength = 1 << 28;

// Finite, and no more than kMaxSignalLength.
Span<const float> ReadSignal(const Argument& samples);
int ReadSampleRate(const Argument& rate);
Output<Span<float>> NewSignal(const Call& call, double length);

// Finite input can still overflow single precision.
void ExpectFiniteResult(Span<const float> result);

// Runs work(output.view), which must leave it finite.
template <typename View, typename Work>
Napi::Value Fill(const Call& call, const Output<View>& output, const Work& work) {
  call.Run([&] {
    work(output.view);
    if constexpr (std::is_same_v<View, MutableMatrix>) {
      ExpectFiniteResult(output.view.values());
    } else {
      ExpectFiniteResult(output.view);
    }
  });
  return output.value;
}

void RegisterBandFrames(Napi::Object exports);
void RegisterCycles(Napi::Object exports);
void RegisterFft(Napi::Object exports);
void RegisterFilters(Napi::Object exports);
void RegisterFingerprint(Napi::Object exports);
void RegisterPointwise(Napi::Object exports);
void RegisterSpectralFeatures(Napi::Object exports);
void RegisterTrajectories(Napi::Object exports);

}  // namespace voxproof::binding
