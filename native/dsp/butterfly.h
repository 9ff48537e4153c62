#pragma once

#include "simd/vector.h"

namespace voxproof::dsp {

// One complex number a lane.
struct Complex {
  simd::Vec re;
  simd::Vec im;
};

// One complex number for all lanes.
struct Twiddle {
  float re;
  float im;
};

VOXPROOF_INLINE Complex LoadComplex(const simd::Vec* source) { return {source[0], source[1]}; }
VOXPROOF_INLINE void StoreComplex(Complex value, simd::Vec* target) {
  target[0] = value.re;
  target[1] = value.im;
}

VOXPROOF_INLINE Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
VOXPROOF_INLINE Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
VOXPROOF_INLINE Complex operator*(Complex a, float b) { return {a.re * b, a.im * b}; }
VOXPROOF_INLINE Complex operator*(Complex a, Twiddle b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
VOXPROOF_INLINE Complex Conjugate(Complex a) { return {a.re, -a.im}; }
VOXPROOF_INLINE Complex TimesMinusI(Complex a) { return {a.im, -a.re}; }
VOXPROOF_INLINE simd::Vec Norm(Complex a) { return a.re * a.re + a.im * a.im; }

// Exchanging the real and imaginary parts before and after a transform makes it the inverse one.
VOXPROOF_INLINE Complex Exchanged(Complex a) { return {a.im, a.re}; }

// Discrete Fourier transforms that fit in registers, in place and in natural order.
VOXPROOF_INLINE void Dft(Complex (&x)[2]) {
  const Complex sum = x[0] + x[1];
  x[1] = x[0] - x[1];
  x[0] = sum;
}

VOXPROOF_INLINE void Dft(Complex (&x)[4]) {
  const Complex even_sum = x[0] + x[2];
  const Complex even_difference = x[0] - x[2];
  const Complex odd_sum = x[1] + x[3];
  const Complex odd_difference = TimesMinusI(x[1] - x[3]);
  x[0] = even_sum + odd_sum;
  x[1] = even_difference + odd_difference;
  x[2] = even_sum - odd_sum;
  x[3] = even_difference - odd_difference;
}

VOXPROOF_INLINE void Dft(Complex (&x)[8]) {
  constexpr float kSqrtHalf = 0.707106781F;
  Complex even[4] = {x[0], x[2], x[4], x[6]};
  Complex odd[4] = {x[1], x[3], x[5], x[7]};
  Dft(even);
  Dft(odd);
  odd[1] = (odd[1] + TimesMinusI(odd[1])) * kSqrtHalf;
  odd[2] = TimesMinusI(odd[2]);
  odd[3] = (TimesMinusI(odd[3]) - odd[3]) * kSqrtHalf;
#pragma GCC unroll 4
  for (int k = 0; k < 4; ++k) {
    x[k] = even[k] + odd[k];
    x[k + 4] = even[k] - odd[k];
  }
}

}  // namespace voxproof::dsp
