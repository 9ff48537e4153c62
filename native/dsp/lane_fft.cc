// Even and odd samples are taken as the parts of a complex signal of half the size. Its transform Z runs in place, by
// decimation in frequency. The last pass, of radix 4, also untangles Z into the real signal's spectrum X.
#include "dsp/lane_fft.h"

#include <cmath>
#include <cstddef>

#include "simd/math.h"

namespace voxproof::dsp {
namespace {

using simd::Vec;

constexpr int kLastRadix = 4;

Twiddle Rotation(double turns, double magnitude = 1) {
  const double angle = -2 * simd::kPi * turns;
  return {static_cast<float>(magnitude * std::cos(angle)), static_cast<float>(magnitude * std::sin(angle))};
}

// 16 is 4 x 4 rather than 8 x 2, as a pass of radix 2 does little for its trip through memory.
int RadixFor(int remaining) { return remaining == 16 ? 4 : std::min(remaining, 8); }

template <int Radix, bool IsInverse, bool IsRotated>
VOXPROOF_INLINE void Butterfly(Vec* data, std::ptrdiff_t stride, const Twiddle* twiddles) {
  Complex x[Radix];
#pragma GCC unroll 8
  for (int i = 0; i < Radix; ++i) {
    x[i] = LoadComplex(data + i * stride);
    if (IsInverse) x[i] = Exchanged(x[i]);
    if (IsInverse && IsRotated && i > 0) x[i] = x[i] * twiddles[i - 1];
  }
  Dft(x);
#pragma GCC unroll 8
  for (int i = 0; i < Radix; ++i) {
    if (!IsInverse && IsRotated && i > 0) x[i] = x[i] * twiddles[i - 1];
    StoreComplex(IsInverse ? Exchanged(x[i]) : x[i], data + i * stride);
  }
}

template <int Radix, bool IsInverse>
void Butterflies(Vec* begin, Vec* end, int length, const Twiddle* twiddles) {
  const std::ptrdiff_t stride = 2 * length / Radix;
  for (Vec* run = begin; run < end; run += Radix * stride) {
    Butterfly<Radix, IsInverse, false>(run, stride, nullptr);
    const Twiddle* next = twiddles;
    for (Vec* data = run + 2; data < run + stride; data += 2, next += Radix - 1) {
      Butterfly<Radix, IsInverse, true>(data, stride, next);
    }
  }
}

// Z[k] and Z[size / 2 - k] to X at the same bins.
VOXPROOF_INLINE void Untangle(Complex& low, Complex& high, Twiddle twiddle) {
  const Complex sum = low + Conjugate(high);
  const Complex odd = (low - Conjugate(high)) * twiddle;
  low = sum * 0.5F + odd;
  high = {sum.re * 0.5F - odd.re, odd.im - sum.im * 0.5F};
}

// The inverse of Untangle, times `scale`. It leaves the parts exchanged, ready for an inverse transform.
VOXPROOF_INLINE void Tangle(Complex& low, Complex& high, Twiddle twiddle, float scale) {
  Untangle(low, high, {twiddle.re, -twiddle.im});
  low = Exchanged(low) * scale;
  high = Exchanged(high) * scale;
}

VOXPROOF_INLINE void LoadTransformed(const Vec* block, Complex (&x)[kLastRadix]) {
#pragma GCC unroll 4
  for (int i = 0; i < kLastRadix; ++i, block += 2) x[i] = LoadComplex(block);
  Dft(x);
}

VOXPROOF_INLINE void StoreInverted(Complex (&x)[kLastRadix], Vec* block) {
  Dft(x);
#pragma GCC unroll 4
  for (int i = 0; i < kLastRadix; ++i, block += 2) StoreComplex(Exchanged(x[i]), block);
}

}  // namespace

LaneFft::LaneFft(int size) : size_(size), slots_(bins(), size), untangling_(size / 2) {
  for (int length = size / 2; length > kLastRadix; length /= passes_.back().radix) {
    Pass pass{RadixFor(length / kLastRadix), length, {}};
    for (int n = 1; n < length / pass.radix; ++n) {
      for (int k = 1; k < pass.radix; ++k) pass.twiddles.push_back(Rotation(static_cast<double>(n) * k / length));
    }
    passes_.push_back(std::move(pass));
  }
  for (int bin = 0; bin < size / 2; ++bin) {
    int digits = bin;
    int position = 0;
    for (const Pass& pass : passes_) {
      position += digits % pass.radix * (pass.length / pass.radix);
      digits /= pass.radix;
    }
    slots_[bin] = 2 * (position + digits);
    untangling_[bin] = Rotation(static_cast<double>(bin) / size + 0.25, 0.5);
  }
}

template <bool IsInverse>
void LaneFft::Run(const Pass& pass, Vec* begin, Vec* end) {
  const auto butterflies = pass.radix == 8   ? Butterflies<8, IsInverse>
                           : pass.radix == 4 ? Butterflies<4, IsInverse>
                                             : Butterflies<2, IsInverse>;
  butterflies(begin, end, pass.length, pass.twiddles.data());
}

// Calls sink(bin, slot, X[bin]) for every bin, once the slot has been read.
template <typename Sink>
void LaneFft::Analyse(Vec* signal, Sink sink) const {
  for (const Pass& pass : passes_) Run<false>(pass, signal, signal + size_);

  const int half = size_ / 2;
  const int step = half / kLastRadix;
  const Twiddle* twiddles = untangling_.data();
  Complex low[kLastRadix];
  Complex high[kLastRadix];
  LoadTransformed(signal, low);
  for (int i = 0; i < kLastRadix; ++i) {
    Complex bin = low[i];
    Complex mirror = low[(kLastRadix - i) % kLastRadix];
    Untangle(bin, mirror, untangling_[i * step]);
    sink(i * step, 2 * i, bin);
    if (i == 0) sink(half, size_, mirror);
  }
  for (int first = 1; first <= step / 2; ++first) {
    const int low_slot = slots_[first];
    const int high_slot = slots_[step - first];
    LoadTransformed(signal + low_slot, low);
    LoadTransformed(signal + high_slot, high);
#pragma GCC unroll 4
    for (int i = 0; i < kLastRadix; ++i) {
      const int bin = first + i * step;
      const int mirror = kLastRadix - 1 - i;
      Untangle(low[i], high[mirror], twiddles[bin]);
      sink(bin, low_slot + 2 * i, low[i]);
      sink(half - bin, high_slot + 2 * mirror, high[mirror]);
    }
  }
}

// Takes X[bin] from source(bin, slot), before the slot is written.
template <typename Source>
void LaneFft::Synthesise(Source source, Vec* signal) const {
  const int half = size_ / 2;
  const int step = half / kLastRadix;
  const float scale = 1.0F / static_cast<float>(half);
  const Twiddle* twiddles = untangling_.data();
  Complex low[kLastRadix];
  Complex high[kLastRadix];
  for (int i = 0; i < kLastRadix; ++i) {
    low[i] = source(i * step, 2 * i);
    Complex mirror = source(half - i * step, slots_[half - i * step]);
    if (i == 0) low[i].im = mirror.im = Vec{};
    Tangle(low[i], mirror, untangling_[i * step], scale);
  }
  StoreInverted(low, signal);
  for (int first = 1; first <= step / 2; ++first) {
    const int low_slot = slots_[first];
    const int high_slot = slots_[step - first];
#pragma GCC unroll 4
    for (int i = 0; i < kLastRadix; ++i) {
      const int bin = first + i * step;
      const int mirror = kLastRadix - 1 - i;
      low[i] = source(bin, low_slot + 2 * i);
      high[mirror] = source(half - bin, high_slot + 2 * mirror);
      Tangle(low[i], high[mirror], twiddles[bin], scale);
    }
    StoreInverted(low, signal + low_slot);
    StoreInverted(high, signal + high_slot);
  }

  for (auto pass = passes_.rbegin(); pass != passes_.rend(); ++pass) Run<true>(*pass, signal, signal + size_);
}

void LaneFft::Forward(Vec* signal, Vec* real, Vec* imag) const {
  Analyse(signal, [=](int bin, int /*slot*/, const Complex& value) {
    real[bin] = value.re;
    imag[bin] = value.im;
  });
}

void LaneFft::Power(Vec* signal, Vec* power) const {
  Analyse(signal, [=](int bin, int /*slot*/, const Complex& value) { power[bin] = Norm(value); });
}

void LaneFft::ForwardInPlace(Vec* data) const {
  Analyse(data, [=](int /*bin*/, int slot, const Complex& value) { StoreComplex(value, data + slot); });
}

void LaneFft::Inverse(const Vec* real, const Vec* imag, Vec* signal) const {
  Synthesise([=](int bin, int /*slot*/) { return Complex{real[bin], imag[bin]}; }, signal);
}

void LaneFft::InverseInPlace(Vec* data) const {
  Synthesise([=](int /*bin*/, int slot) { return LoadComplex(data + slot); }, data);
}

}  // namespace voxproof::dsp
