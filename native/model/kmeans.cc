#include "model/kmeans.h"

#include <cmath>
#include <numeric>
#include <random>

#include "model/distances.h"
#include "model/moments.h"
#include "model/nearest.h"

namespace voxproof::model {
namespace {

constexpr int kLloydIterations = 10;
constexpr int kCandidatesPerCentre = 32;

// The standard fixes the engine's output but not its distributions'.
double Uniform(std::mt19937& engine) { return engine() / 4294967296.0; }

// One frame from each of `count` equal stretches.
std::vector<float> Sample(ConstMatrix frames, int count, std::mt19937& engine) {
  std::vector<float> sample;
  for (std::int64_t i = 0; i < count; ++i) {
    const int first = i * frames.rows / count;
    const int end = (i + 1) * frames.rows / count;
    const float* frame = frames.row(first + static_cast<int>(Uniform(engine) * (end - first)));
    sample.insert(sample.end(), frame, frame + frames.cols);
  }
  return sample;
}

int DrawInProportion(const std::vector<float>& weights, std::mt19937& engine) {
  double remaining = Uniform(engine) * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::size_t index = 0;
  for (; index + 1 < weights.size() && remaining >= weights[index]; ++index) remaining -= weights[index];
  return index;
}

// k-means++ on a sample: each centre is drawn in proportion to its squared distance from those before it.
void SeedCentres(ConstMatrix frames, std::uint32_t seed, MutableMatrix centres) {
  std::mt19937 engine(seed);
  const int count = std::min(frames.rows, kCandidatesPerCentre * centres.rows);
  const std::vector<float> sample = Sample(frames, count, engine);
  const ConstMatrix candidates{sample.data(), count, frames.cols};
  std::vector<FrameBlock> blocks;
  for (int block = 0; block < BlocksFor(count); ++block) blocks.emplace_back(frames.cols).Load(candidates, block);

  std::vector<float> least(count, INFINITY);
  for (int k = 0; k < centres.rows; ++k) {
    const int drawn = k == 0 ? static_cast<int>(Uniform(engine) * count) : DrawInProportion(least, engine);
    std::copy_n(candidates.row(drawn), frames.cols, centres.row(k));
    for (int block = 0; block < BlocksFor(count); ++block) {
      SquaredDistances(blocks[block], centres.slice(k, 1), {0, frames.cols}, [&](int /*row*/, Block distance) {
        StoreBlock(Min(distance, LoadBlock(least.data(), count, block)), least.data(), count, block);
      });
    }
  }
}

void MoveCentres(ConstMatrix frames, const std::vector<std::int32_t>& labels, MutableMatrix centres) {
  Moments moments(Covariance::kDiagonal, centres, frames);
  VisitClusters(labels, centres.rows, moments.Adder());
  for (int k = 0; k < centres.rows; ++k) {
    if (moments.count(k) == 0) continue;
    for (int d = 0; d < centres.cols; ++d) centres.row(k)[d] += moments.first(k)[d] / moments.count(k);
  }
}

}  // namespace

std::vector<std::int32_t> KMeans(ConstMatrix frames, std::uint32_t seed, MutableMatrix centres) {
  SeedCentres(frames, seed, centres);
  std::vector<std::int32_t> labels(frames.rows);
  std::vector<std::int32_t> previous;
  std::vector<float> distances(frames.rows);
  for (int iteration = 1;; ++iteration) {
    NearestFrames(frames, centres, {0, frames.cols}, labels, distances);
    if (iteration == kLloydIterations || labels == previous) return labels;
    MoveCentres(frames, labels, centres);
    previous = labels;
  }
}

}  // namespace voxproof::model
