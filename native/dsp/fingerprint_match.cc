#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "dsp/fingerprint.h"
#include "dsp/fingerprint_speed.h"
#include "dsp/speed_search.h"

namespace voxproof::dsp {
namespace {

// Counted as signs that agree by chance, so that a few similar bins cannot make a match.
constexpr int kPriorSigns = 600;
// The highest bins need a speed that is right to about 0.1%, so each step of the search is divided.
constexpr int kFineSteps = 4;

template <std::size_t Bytes>
auto AsWords(const std::array<std::uint8_t, Bytes>& bytes) {
  std::array<std::uint64_t, Bytes / sizeof(std::uint64_t)> words{};
  std::memcpy(words.data(), bytes.data(), Bytes);
  return words;
}

struct SignTally {
  int compared = 0;
  int differing = 0;
};

double MatchAtOneSpeed(const Fingerprint& attempt, const Fingerprint& heard) {
  if (attempt.empty() || heard.empty()) return 0;
  const int least_lag = attempt.front().time - heard.back().time;
  std::vector<SignTally> lags(attempt.back().time - heard.front().time - least_lag + 1);
  SignTally all;
  for (const FingerprintFrame& frame : attempt) {
    const auto signs = AsWords(frame.signs);
    const auto clear = AsWords(frame.clear);
    int compared = 0;
    for (const std::uint64_t word : clear) compared += 2 * __builtin_popcountll(word);

    for (const FingerprintFrame& other : heard) {
      const auto other_signs = AsWords(other.signs);
      int differing = 0;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < signs.size(); ++i) {
        differing += __builtin_popcountll((signs[i] ^ other_signs[i]) & clear[i % clear.size()]);
      }
      for (SignTally* tally : {&lags[frame.time - other.time - least_lag], &all}) {
        tally->compared += compared;
        tally->differing += differing;
      }
    }
  }

  // Hum, or a voice's usual pitch, agrees at every lag alike.
  const double usual = static_cast<double>(all.differing) / std::max(all.compared, 1);
  double best = 0;
  for (const auto [compared, differing] : lags) {
    const double excess = 2 * (compared * usual - differing);
    if (excess > 0) best = std::max(best, excess * excess / (compared + kPriorSigns));
  }
  return std::sqrt(best);
}

}  // namespace

void MatchFingerprints(const Fingerprint& attempt, const std::vector<Fingerprint>& history, Span<double> matches) {
  const SpeedSearch search(attempt);
  for (std::size_t i = 0; i < history.size(); ++i) {
    matches[i] = MatchAtOneSpeed(attempt, history[i]);
    const std::optional<double> rough = search.Find(history[i]);
    if (!rough) continue;
    for (int step = -kFineSteps / 2; step <= kFineSteps / 2; ++step) {
      const double speed = *rough * std::exp(step * SpeedSearch::kStep / kFineSteps);
      matches[i] = std::max(matches[i], MatchAtOneSpeed(UndoSpeed(attempt, speed), history[i]));
    }
  }
}

}  // namespace voxproof::dsp
