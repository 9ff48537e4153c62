#include "model/top_scorer.h"

namespace voxproof::model {
namespace {

using simd::BitCast;
using simd::UintVec;

VOXPROOF_INLINE UintVec Least(UintVec a, UintVec b) { return a < b ? a : b; }

// Packs the partial sums of two vectors into one: lanes with the bit `Side` clear come from a, the others from b.
template <int Side>
VOXPROOF_INLINE Vec Fold(Vec a, Vec b) {
  struct Own {
    static constexpr int Source(int lane) { return (lane & Side) ? kLanes + lane : lane; }
  };
  struct Partner {
    static constexpr int Source(int lane) { return Own::Source(lane) ^ Side; }
  };
  return simd::Shuffle<Own>(a, b) + simd::Shuffle<Partner>(a, b);
}

// Dot products of a run of frames with the lines that each has chosen, for Ranks ranks at once.
template <int Ranks>
struct Products {
  const Vec* frames;
  const Vec* lines;
  const std::uint32_t* chosen;  // kBlockSize entries a rank.
  std::ptrdiff_t vectors;

  // With Count = kLanes, lane i of sums[rank] is the product for frame first + i.
  template <int Count>
  VOXPROOF_INLINE void Sum(int first, Vec* sums) const {
    if constexpr (Count == 1) {
      const Vec* frame = frames + first * vectors;
      VOXPROOF_UNROLL
      for (int rank = 0; rank < Ranks; ++rank) sums[rank] = frame[0] * lines[chosen[rank * kBlockSize + first]];
      for (std::ptrdiff_t v = 1; v < vectors; ++v) {
        VOXPROOF_UNROLL
        for (int rank = 0; rank < Ranks; ++rank) sums[rank] += frame[v] * lines[chosen[rank * kBlockSize + first] + v];
      }
    } else {
      Vec later[Ranks];
      Sum<Count / 2>(first, sums);
      Sum<Count / 2>(first + Count / 2, later);
      VOXPROOF_UNROLL
      for (int rank = 0; rank < Ranks; ++rank) sums[rank] = Fold<Count / 2>(sums[rank], later[rank]);
    }
  }
};

}  // namespace

TopScorer::TopScorer(const Gmm& ubm, const DiagonalDensities& densities, ConstMatrix frames, int top_gaussians)
    : RatioScorer(ubm, densities, frames, top_gaussians),
      frames_(BlocksFor(frames.rows) * kBlockSize * vectors_),
      chosen_(BlocksFor(frames.rows) * kBlockSize * top_gaussians) {
  for (int t = 0; t < BlocksFor(frames.rows) * kBlockSize; ++t) {
    const float* frame = frames.row(std::min(t, frames.rows - 1));
    for (int v = 0; v < vectors_; ++v) {
      frames_[t * vectors_ + v] =
          simd::LaneIndices() == frames.cols - v * kLanes ? 1.0F : LoadVector(frame, frames.cols, v);
    }
  }
  FrameBlock lanes(frames.cols);
  const Scratch<Block> terms(ubm.gaussians());
  const Scratch<Block> keys(ubm.gaussians());
  for (int block = 0; block < BlocksFor(frames.rows); ++block) {
    lanes.Load(frames, block);
    densities.Evaluate(lanes, terms.data(), 1);
    Choose(terms.data(), block, keys.data());
    NormaliseBlock(block);
  }
}

// A key is the gap to the best density, with the Gaussian's number in its last bits. Keys sort as integers and are
// all different, so each pass finds the least one above the last.
void TopScorer::Choose(const Block* densities, int block, Block* keys) {
  const int gaussians = ubm_.gaussians();
  const std::uint32_t number_bits = UINT32_MAX >> __builtin_clz(gaussians - 1);
  const Block best = Largest(densities, gaussians, 1);
  for (int k = 0; k < gaussians; ++k) {
    const auto key = [&](Vec gap) { return BitCast<Vec>((BitCast<UintVec>(gap) & ~number_bits) | k); };
    const Block gap = best - densities[k];
    keys[k] = {key(gap.low), key(gap.high)};
  }

  UintVec from[2] = {};
  for (int rank = 0; rank < terms_per_frame_; ++rank) {
    UintVec least[2] = {~UintVec{}, ~UintVec{}};
    for (int k = 0; k < gaussians; ++k) {  // Keys below `from` wrap round to the top.
      least[0] = Least(least[0], BitCast<UintVec>(keys[k].low) - from[0]);
      least[1] = Least(least[1], BitCast<UintVec>(keys[k].high) - from[1]);
    }
    auto* chosen_densities = reinterpret_cast<float*>(&log_posteriors_[block * terms_per_frame_ + rank]);
    for (int half = 0; half < 2; ++half) {
      const UintVec numbers = (least[half] + from[half]) & number_bits;
      from[half] += least[half] + 1;
      for (int lane = 0; lane < kLanes; ++lane) {
        const int frame = half * kLanes + lane;
        chosen_densities[frame] = reinterpret_cast<const float*>(densities + numbers[lane])[frame];
        chosen_[(block * terms_per_frame_ + rank) * kBlockSize + frame] = numbers[lane] * vectors_;
      }
    }
  }
}

void TopScorer::Evaluate(int block, Block* terms) const {
  ForEachTile<simd::kRegisters / 8 + 1>(0, terms_per_frame_, [&](int first_rank, auto ranks) {
    constexpr int kRanks = decltype(ranks)::value;
    const int position = block * terms_per_frame_ + first_rank;
    const Products<kRanks> products{&frames_[block * kBlockSize * vectors_], lines_.data(),
                                    &chosen_[position * kBlockSize], vectors_};
    for (const auto& [first, half] : {std::pair{0, &Block::low}, std::pair{kLanes, &Block::high}}) {
      Vec sums[kRanks];
      products.template Sum<kLanes>(first, sums);
      VOXPROOF_UNROLL
      for (int i = 0; i < kRanks; ++i) terms[first_rank + i].*half = sums[i] + log_posteriors_[position + i].*half;
    }
  });
}

}  // namespace voxproof::model
