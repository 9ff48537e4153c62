#include "model/members.h"

#include "model/overflow.h"
#include "simd/compress.h"

namespace voxproof::model {
namespace {

// Relative to the frame's best Gaussian.
constexpr float kNegligible = 1e-5F;

// A chunk's table of terms should stay in the second-level cache.
int ChunkFrames(int gaussians) { return std::clamp((1 << 16) / gaussians, 256, kMaxMembers) / kBlockSize * kBlockSize; }

VOXPROOF_INLINE Vec DropNegligible(Vec ratio) { return ratio > kNegligible ? ratio : 0.0F; }

struct Normalised {
  Block log_likelihood;
  Block scale;  // Turns the ratios that are not negligible into shares that sum to one.
};

// Replaces each term by its density's ratio to the largest.
Normalised Normalise(Block* terms, int gaussians, int stride) {
  const Block largest = Largest(terms, gaussians, stride);
  Block all{};
  Block kept{};
  for (int k = 0; k < gaussians; ++k) {
    const Block ratio = Exp(terms[k * stride] - largest);
    terms[k * stride] = ratio;
    all = all + ratio;
    kept = kept + Block{DropNegligible(ratio.low), DropNegligible(ratio.high)};
  }
  return {largest + Log(all), Fill(1) / kept};
}

}  // namespace

double VisitPosteriors(const Densities& densities, ConstMatrix frames, const MemberVisitor& visit) {
  const int chunk_frames = std::min(ChunkFrames(densities.gaussians()), BlocksFor(frames.rows) * kBlockSize);
  const int stride = BlocksFor(chunk_frames) | 1;  // Odd, so that a column spreads over the cache's sets.
  const Scratch<Block> ratios(densities.gaussians() * stride);
  const Scratch<Block> scales(stride);
  const Scratch<std::int32_t> rows(chunk_frames);
  const Scratch<float> shares(chunk_frames);
  FrameBlock lanes(frames.cols);
  double total = 0;

  for (int first = 0; first < frames.rows; first += chunk_frames) {
    const ConstMatrix chunk = frames.slice(first, std::min(chunk_frames, frames.rows - first));
    for (int block = 0; block < BlocksFor(chunk.rows); ++block) {
      lanes.Load(chunk, block);
      densities.Evaluate(lanes, &ratios[block], stride);
      const auto [log_likelihood, scale] = Normalise(&ratios[block], densities.gaussians(), stride);
      const IntVec row = simd::LaneIndices() + block * kBlockSize;
      total += simd::SumOfLanes((row < chunk.rows ? log_likelihood.low : 0.0F) +
                                (row + kLanes < chunk.rows ? log_likelihood.high : 0.0F));
      scales[block] = scale;
    }
    ExpectNoOverflow(total / frames.rows);

    for (int k = 0; k < densities.gaussians(); ++k) {
      int count = 0;
      IntVec row = simd::LaneIndices() + first;
      const auto collect = [&](Vec ratio, Vec scale) {
        count += simd::Compress(ratio > kNegligible, ratio * scale, row, &shares[count], &rows[count]);
        row += kLanes;
      };
      for (int block = 0; block < BlocksFor(chunk.rows); ++block) {
        collect(ratios[k * stride + block].low, scales[block].low);
        collect(ratios[k * stride + block].high, scales[block].high);
      }
      while (count > 0 && rows[count - 1] >= frames.rows) --count;
      if (count > 0) visit({k, count, rows.data(), shares.data()});
    }
  }
  return total;
}

void VisitClusters(const std::vector<std::int32_t>& labels, int gaussians, const MemberVisitor& visit) {
  std::vector<int> starts(gaussians + 1);
  for (const int label : labels) ++starts[label + 1];
  for (int k = 0; k < gaussians; ++k) starts[k + 1] += starts[k];
  std::vector<int> ends = starts;
  std::vector<std::int32_t> rows(labels.size());
  for (std::size_t row = 0; row < labels.size(); ++row) rows[ends[labels[row]]++] = row;

  const std::vector<float> whole(kMaxMembers, 1.0F);
  for (int k = 0; k < gaussians; ++k) {
    for (int first = starts[k]; first < ends[k]; first += kMaxMembers) {
      visit({k, std::min(kMaxMembers, ends[k] - first), &rows[first], whole.data()});
    }
  }
}

}  // namespace voxproof::model
