#include "model/scoring.h"

#include <cmath>

#include "model/ratio_scorer.h"

namespace voxproof::model {
namespace {

// Frames are scored in chunks, so that memory does not grow with a recording's length.
constexpr int kChunkFrames = 512;

int EvenState(int frame, int frames, int states) { return (2 * frame + 1) * states / (2 * frames); }

// Viterbi's recursion, a state at a time within each chunk.
class Viterbi {
 public:
  // `entered`, if given, is states x frames, and is set where the best path to a cell comes from the state before.
  Viterbi(const Hmm& hmm, int frames, std::uint8_t* entered)
      : hmm_(&hmm), frames_(frames), entered_(entered), best_(hmm.size(), -INFINITY) {
    best_[0] = 0;
  }

  void Advance(RatioScorer& scorer, int first, int count) {
    const int states = best_.size();
    float ratios[kChunkFrames];
    double arriving[kChunkFrames];  // The previous state's best score just before each frame.
    for (int state = 0; state < states; ++state) {
      scorer.Score((*hmm_)[state], ratios);
      if (states == 1) {
        best_[0] += Sum(ratios, count);
      } else if (frames_ < states) {
        for (int t = 0; t < count; ++t) best_[0] += EvenState(first + t, frames_, states) == state ? ratios[t] : 0;
      } else {
        AdvanceState(state, first, {ratios, static_cast<std::size_t>(count)}, arriving);
      }
    }
  }

  double Score() const { return (frames_ < static_cast<int>(best_.size()) ? best_.front() : best_.back()) / frames_; }

 private:
  // Scaled by a power of two, so that finite values cannot overflow.
  static double Sum(const float* values, int count) {
    Vec sum{};
    for (int v = 0; v < simd::VectorsFor(count); ++v) sum += LoadVector(values, count, v) * (1.0F / kChunkFrames);
    return static_cast<double>(simd::SumOfLanes(sum)) * kChunkFrames;
  }

  void AdvanceState(int state, int first, Span<const float> ratios, double* arriving) {
    double best = best_[state];
    for (std::size_t t = 0; t < ratios.size(); ++t) {
      const double arrival = state == 0 || first + t == 0 ? -INFINITY : arriving[t];
      arriving[t] = best;
      if (entered_ != nullptr) entered_[state * frames_ + first + t] = arrival > best;
      best = std::max(best, arrival) + ratios[t];
    }
    best_[state] = best;
  }

  const Hmm* hmm_;
  int frames_;
  std::uint8_t* entered_;
  std::vector<double> best_;
};

void RunAll(const Gmm& ubm, ConstMatrix frames, int top_gaussians, Span<Viterbi> searches) {
  const DiagonalDensities densities(ubm);
  for (int first = 0; first < frames.rows; first += kChunkFrames) {
    const int count = std::min(kChunkFrames, frames.rows - first);
    const auto scorer = RatioScorer::Make(ubm, densities, frames.slice(first, count), top_gaussians);
    for (Viterbi& search : searches) search.Advance(*scorer, first, count);
  }
}

}  // namespace

void ScoreHmms(const Gmm& ubm, const std::vector<Hmm>& hmms, ConstMatrix frames, int top_gaussians,
               Span<double> scores) {
  std::vector<Viterbi> searches;
  searches.reserve(hmms.size());
  for (const Hmm& hmm : hmms) searches.emplace_back(hmm, frames.rows, nullptr);
  RunAll(ubm, frames, top_gaussians, searches);
  for (std::size_t i = 0; i < hmms.size(); ++i) scores[i] = searches[i].Score();
}

double AlignHmm(const Gmm& ubm, const Hmm& hmm, ConstMatrix frames, int top_gaussians, Span<std::int32_t> states) {
  std::vector<std::uint8_t> entered(hmm.size() * frames.rows);
  Viterbi search(hmm, frames.rows, entered.data());
  RunAll(ubm, frames, top_gaussians, {&search, 1});
  const int state_count = hmm.size();
  int state = state_count - 1;
  for (int t = frames.rows; t-- > 0;) {
    states[t] = frames.rows < state_count ? EvenState(t, frames.rows, state_count) : state;
    state -= entered[state * frames.rows + t];
  }
  return search.Score();
}

}  // namespace voxproof::model
