#include "model/ratio_scorer.h"

#include <vector>

#include "model/overflow.h"
#include "model/top_scorer.h"

namespace voxproof::model {
namespace {

class ExactScorer final : public RatioScorer {
 public:
  ExactScorer(const Gmm& ubm, const DiagonalDensities& densities, ConstMatrix frames)
      : RatioScorer(ubm, densities, frames, ubm.gaussians()) {
    for (int block = 0; block < BlocksFor(frames.rows); ++block) {
      blocks_.emplace_back(frames.cols).Load(frames, block);
      densities.Evaluate(blocks_.back(), &log_posteriors_[block * terms_per_frame_], 1);
      NormaliseBlock(block);
    }
  }

 private:
  void Evaluate(int block, Block* terms) const override {
    const FrameBlock& frames = blocks_[block];
    const Block* log_posteriors = &log_posteriors_[block * terms_per_frame_];
    const ConstMatrix line = lines();
    const int size = ubm_.dimensions();
    SumTerms(
        0, line.rows, size, [&](int k, int d) { return frames[d] * line.row(k)[d]; },
        [&](int k, Block sum) { terms[k] = sum + line.row(k)[size] + log_posteriors[k]; });
  }

  std::vector<FrameBlock> blocks_;
};

}  // namespace

std::unique_ptr<RatioScorer> RatioScorer::Make(const Gmm& ubm, const DiagonalDensities& densities, ConstMatrix frames,
                                               int top_gaussians) {
  if (top_gaussians < ubm.gaussians()) return std::make_unique<TopScorer>(ubm, densities, frames, top_gaussians);
  return std::make_unique<ExactScorer>(ubm, densities, frames);
}

RatioScorer::RatioScorer(const Gmm& ubm, const DiagonalDensities& densities, ConstMatrix frames, int terms_per_frame)
    : ubm_(ubm),
      frame_count_(frames.rows),
      terms_per_frame_(terms_per_frame),
      vectors_(simd::VectorsFor(ubm.dimensions() + 1)),
      lines_(ubm.gaussians() * vectors_),
      log_posteriors_(BlocksFor(frames.rows) * terms_per_frame),
      densities_(densities),
      terms_(terms_per_frame) {}

void RatioScorer::Score(ConstMatrix means, float* ratios) {
  SetLines(means);
  for (int block = 0; block < BlocksFor(frame_count_); ++block) {
    Evaluate(block, terms_.data());
    StoreBlock(LogSumExp(terms_.data(), terms_per_frame_), ratios, frame_count_, block);
  }
  ExpectNoOverflow(Span<const float>(ratios, frame_count_));
}

void RatioScorer::NormaliseBlock(int block) {
  Block* terms = &log_posteriors_[block * terms_per_frame_];
  const Block log_likelihood = LogSumExp(terms, terms_per_frame_);
  for (int i = 0; i < terms_per_frame_; ++i) terms[i] = terms[i] - log_likelihood;
}

void RatioScorer::SetLines(ConstMatrix means) {
  const int size = means.cols;
  const int whole = size / kLanes;
  const int rest = size % kLanes;
  for (int k = 0; k < means.rows; ++k) {
    const float* adapted = means.row(k);
    const float* original = ubm_.means.row(k);
    const Vec* scales = densities_.scales(k);
    Vec* line = &lines_[k * vectors_];
    Vec intercept{};
    const auto slope = [&](Vec mean, Vec ubm_mean, Vec scale) {
      const Vec half_slope = (mean - ubm_mean) * scale * scale;
      intercept -= half_slope * (mean + ubm_mean);
      return half_slope + half_slope;
    };
    for (int v = 0; v < whole; ++v) {
      line[v] = slope(simd::Load(adapted + v * kLanes), simd::Load(original + v * kLanes), scales[v]);
    }
    const Vec last =
        rest == 0 ? Vec{} : slope(LoadVector(adapted, size, whole), LoadVector(original, size, whole), scales[whole]);
    line[whole] = simd::LaneIndices() == rest ? simd::Broadcast(simd::SumOfLanes(intercept)) : last;
  }
}

}  // namespace voxproof::model
