#include "dsp/speed_search.h"

#include <cmath>
#include <cstring>

#include "dsp/fingerprint_speed.h"

namespace voxproof::dsp {
namespace {

using simd::IntVec;
using simd::kLanes;
using simd::UintVec;
using simd::Vec;

// Up to 700 Hz. Higher bins would need finer steps of speed.
constexpr int kExcerptBands = 4;
constexpr float kExcerptPriorSigns = 100;
// In standard deviations. A few honest takes in a hundred reach it, and they cost only the time of a full match.
constexpr float kLeastAgreement = 4.5F;

double SpeedAt(int index) { return std::exp((index - (SpeedSearch::kSpeeds - 1) / 2.0) * SpeedSearch::kStep); }

template <std::size_t Bytes>
std::uint32_t WordAt(const std::array<std::uint8_t, Bytes>& bits, int word) {
  std::uint32_t value = 0;
  std::memcpy(&value, &bits[sizeof value * word], sizeof value);
  return value;
}

std::uint32_t LowSigns(const FingerprintFrame& frame, int word) {
  return WordAt(frame.signs, word / 2 * (kFingerprintBins / 32) + word % 2);
}

int LowClearBins(const FingerprintFrame& frame) {
  return __builtin_popcount(WordAt(frame.clear, 0)) + __builtin_popcount(WordAt(frame.clear, 1));
}

Fingerprint ClearestStretch(const Fingerprint& attempt, int length) {
  Fingerprint clearest;
  int most = 0;
  for (auto first = attempt.begin(); first != attempt.end(); ++first) {
    int bins = 0;
    auto end = first;
    for (; end != attempt.end() && end->time < first->time + length; ++end) bins += LowClearBins(*end);
    if (bins > most) clearest.assign(first, end);
    most = std::max(most, bins);
  }
  return clearest;
}

// Counts each lane's set bits by carry-save addition (Harley and Seal), as few CPUs can count a vector's directly.
class BitCounter {
 public:
  // Up to 31 times.
  VOXPROOF_INLINE void Add(UintVec a, UintVec b, UintVec c, UintVec d) {
    const UintVec first = Carry(ones_, a, b);
    const UintVec second = Carry(ones_, c, d);
    fours_by_byte_ += CountByByte(Carry(twos_, first, second));
  }
  VOXPROOF_INLINE IntVec Total() const {
    const UintVec halves = 4 * AddBytePairs(fours_by_byte_) + AddBytePairs(2 * CountByByte(twos_) + CountByByte(ones_));
    return simd::BitCast<IntVec>((halves & 0xFFFF) + (halves >> 16));
  }

 private:
  static VOXPROOF_INLINE UintVec Carry(UintVec& sum, UintVec a, UintVec b) {
    const UintVec carry = (a & b) | ((a ^ b) & sum);
    sum ^= a ^ b;
    return carry;
  }
  static VOXPROOF_INLINE UintVec CountByByte(UintVec bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return (bits + (bits >> 4)) & 0x0F0F0F0F;
  }
  static VOXPROOF_INLINE UintVec AddBytePairs(UintVec bytes) {
    return (bytes & 0x00FF00FF) + (bytes >> 8 & 0x00FF00FF);
  }

  UintVec ones_{};
  UintVec twos_{};
  UintVec fours_by_byte_{};
};

}  // namespace

SpeedSearch::SpeedSearch(const Fingerprint& attempt) : excerpts_(kSpeeds / kLanes) {
  const Fingerprint stretch = ClearestStretch(attempt, kFrames);
  for (int index = 0; index < kSpeeds; ++index) {
    const Fingerprint undone = UndoSpeed(stretch, SpeedAt(index), kExcerptBands);
    const int lane = index % kLanes;
    for (std::size_t i = 0; i < stretch.size(); ++i) {
      Frame& frame = excerpts_[index / kLanes][stretch[i].time - stretch[0].time];
      for (int word = 0; word < 4; ++word) frame.signs[word][lane] = LowSigns(undone[i], word);
      for (int word = 0; word < 2; ++word) frame.clear[word][lane] = WordAt(undone[i].clear, word);
      frame.compared[lane] = 2 * LowClearBins(undone[i]);
    }
  }
}

// At the best lag, in standard deviations of random bits, and squared.
Vec SpeedSearch::BestAgreement(const Excerpt& excerpt, const Fingerprint& heard) {
  Vec best{};
  int start = -kFrames;
  for (auto first = heard.begin(); first != heard.end(); ++first) {
    // The lags at which this is the first of the heard frames that the excerpt covers.
    for (start = std::max(start, first->time - kFrames + 1); start <= first->time; ++start) {
      BitCounter differing;
      IntVec compared{};
      for (auto other = first; other != heard.end() && other->time < start + kFrames; ++other) {
        const Frame& frame = excerpt[other->time - start];
        const auto differ = [&](int word) {
          return (frame.signs[word] ^ LowSigns(*other, word)) & frame.clear[word % 2];
        };
        differing.Add(differ(0), differ(1), differ(2), differ(3));
        compared += frame.compared;
      }
      const Vec excess = simd::ToFloat(compared - 2 * differing.Total());
      best = simd::Max(excess * simd::Abs(excess) / (simd::ToFloat(compared) + kExcerptPriorSigns), best);
    }
  }
  return best;
}

std::optional<double> SpeedSearch::Find(const Fingerprint& heard) const {
  std::array<float, kSpeeds> agreements{};
  for (int first = 0; first < kSpeeds; first += kLanes) {
    simd::Store(BestAgreement(excerpts_[first / kLanes], heard), &agreements[first]);
  }
  const auto best = std::max_element(agreements.begin(), agreements.end());
  if (*best < kLeastAgreement * kLeastAgreement) return std::nullopt;
  return SpeedAt(static_cast<int>(best - agreements.begin()));
}

}  // namespace voxproof::dsp
