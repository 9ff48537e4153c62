#include "model/top_scorer.h"

namespace voxproof::model {
namespace {

using simd::BitCast;
using simd::UintVec;

VOXPROOF_INLINE UintVec Least(UintVec a, UintVec b) { return a < b ? a : b; }

// Lane i of the result is the sum of the lanes of part(i).
template <int Count = kLanes, typename Part>
VOXPROOF_INLINE Vec SumEach(const Part& part, int first = 0) {
  if constexpr (Count == 1) {
    return part(first);
  } else {
    const Vec a = SumEach<Count / 2>(part, first);
    const Vec b = SumEach<Count / 2>(part, first + Count / 2);
    return simd::Shuffle<simd::detail::SwappedBlocks<Count / 2, false>>(a, b) +
           simd::Shuffle<simd::detail::SwappedBlocks<Count / 2, true>>(a, b);
  }
}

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
  const int vectors = vectors_;
  const Vec* lines = lines_.data();
  const Vec* frames = &frames_[block * kBlockSize * vectors];
  for (int rank = 0; rank < terms_per_frame_; ++rank) {
    const std::uint32_t* chosen = &chosen_[(block * terms_per_frame_ + rank) * kBlockSize];
    const auto products = [&](int frame) VOXPROOF_INLINE_LAMBDA {
      const Vec* line = lines + chosen[frame];
      Vec sum = line[0] * frames[frame * vectors];
      for (int v = 1; v < vectors; ++v) sum += line[v] * frames[frame * vectors + v];
      return sum;
    };
    terms[rank] =
        Block{SumEach(products, 0), SumEach(products, kLanes)} + log_posteriors_[block * terms_per_frame_ + rank];
  }
}

}  // namespace voxproof::model
