#include <algorithm>
#include <cmath>
#include <cstring>

#include "dsp/fingerprint.h"

namespace voxproof::dsp {
namespace {

constexpr int kBits = 2 * kFingerprintBins;
// Counted as frames that agree by chance, so that one or two similar frames cannot make a match.
constexpr int kPriorFrames = 4;

int DifferingBits(const FingerprintFrame& first, const FingerprintFrame& second) {
  int count = 0;
#pragma GCC unroll 8
  for (std::size_t byte = 0; byte < first.signs.size(); byte += sizeof(std::uint64_t)) {
    std::uint64_t a = 0;
    std::uint64_t b = 0;
    std::memcpy(&a, &first.signs[byte], sizeof a);
    std::memcpy(&b, &second.signs[byte], sizeof b);
    count += __builtin_popcountll(a ^ b);
  }
  return count;
}

struct Tally {
  int pairs = 0;
  int differing = 0;
};

}  // namespace

double MatchFingerprints(const Fingerprint& first, const Fingerprint& second) {
  if (first.empty() || second.empty()) return 0;
  const int least_lag = first.front().time - second.back().time;
  std::vector<Tally> lags(first.back().time - second.front().time - least_lag + 1);
  int all_differing = 0;
  for (const FingerprintFrame& a : first) {
    for (const FingerprintFrame& b : second) {
      const int differing = DifferingBits(a, b);
      Tally& tally = lags[a.time - b.time - least_lag];
      ++tally.pairs;
      tally.differing += differing;
      all_differing += differing;
    }
  }

  // Hum, or a voice's usual pitch, agrees at every lag alike.
  const double usual = static_cast<double>(all_differing) / static_cast<double>(first.size() * second.size());
  double best = 0;
  for (const auto [pairs, differing] : lags) {
    const double excess = pairs * usual - differing;
    if (excess > 0) best = std::max(best, excess * excess / (pairs + kPriorFrames));
  }
  return std::sqrt(best / (kBits / 4.0));
}

}  // namespace voxproof::dsp
