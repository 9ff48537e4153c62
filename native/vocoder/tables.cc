#include "vocoder/tables.h"

#include <cmath>

#include "simd/math.h"

namespace voxproof::vocoder {

double WarpedFrequency(int bin, int fft_size, double alpha) {
  const double omega = 2 * simd::kPi * bin / fft_size;
  return omega + 2 * std::atan2(alpha * std::sin(omega), 1 - alpha * std::cos(omega));
}

Table LogAmplitudeTable(int fft_size, int coefficients, double alpha) {
  return {fft_size / 2 + 1, coefficients, 1,
          [&](int bin, int m) { return std::cos(m * WarpedFrequency(bin, fft_size, alpha)); }};
}

std::vector<float> HannWindow(int length) {
  std::vector<float> window(length);
  for (int n = 0; n < length; ++n) window[n] = 0.5 - 0.5 * std::cos(2 * simd::kPi * (n + 0.5) / length);
  return window;
}

}  // namespace voxproof::vocoder
