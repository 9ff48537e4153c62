#include "dsp/fingerprint_speed.h"

#include <cmath>
#include <cstring>

namespace voxproof::dsp {
namespace {

constexpr double kQuadrantsPerBin = 4.0 * kFingerprintAdvance * kFingerprintShift / kFingerprintWindow;
constexpr int kPlaneBytes = kFingerprintBins / 8;

int Nearest(double value) { return static_cast<int>(std::floor(value + 0.5)); }

// The bits of one band, from any first bin. Bins that the plane lacks are zero.
unsigned BandFrom(const std::uint8_t* plane, int first_bin) {
  unsigned bits = 0;
  for (int i = 0; i < 3; ++i) {
    const int byte = (first_bin >> 3) + i;
    if (byte >= 0 && byte < kPlaneBytes) bits |= unsigned{plane[byte]} << (8 * i);
  }
  return bits >> (first_bin & 7);
}

void SetBand(std::uint8_t* plane, int band, std::uint16_t bits) {
  std::memcpy(plane + sizeof bits * band, &bits, sizeof bits);
}

}  // namespace

Fingerprint UndoSpeed(const Fingerprint& played, double speed, int bands) {
  Fingerprint original(played.size());
  for (std::size_t i = 0; i < played.size(); ++i) original[i].time = Nearest(played[i].time * speed);

  for (int band = 0; band < bands; ++band) {
    // A harmonic is four bins wide, so a band can move as a whole.
    const int first = band * kFingerprintBandBins;
    const int source = first + Nearest((kFingerprintFirstBin + first + (kFingerprintBandBins - 1) / 2.0) * (speed - 1));
    // A quarter turn back takes (re, im) to (im, -re), and a half turn negates both.
    unsigned quarter = 0;
    unsigned half = 0;
    for (int bin = 0; bin < kFingerprintBandBins; ++bin) {
      const unsigned quadrants = Nearest(kQuadrantsPerBin * (kFingerprintFirstBin + first + bin) * (speed - 1));
      quarter |= (quadrants & 1) << bin;
      half |= (quadrants >> 1 & 1) << bin;
    }
    for (std::size_t i = 0; i < played.size(); ++i) {
      const unsigned real = BandFrom(played[i].signs.data(), source);
      const unsigned imag = BandFrom(&played[i].signs[kPlaneBytes], source);
      SetBand(original[i].signs.data(), band, ((imag & quarter) | (real & ~quarter)) ^ half);
      SetBand(&original[i].signs[kPlaneBytes], band, ((~real & quarter) | (imag & ~quarter)) ^ half);
      SetBand(original[i].clear.data(), band, BandFrom(played[i].clear.data(), source));
    }
  }
  return original;
}

}  // namespace voxproof::dsp
