// Partitioned overlap-save. Consecutive blocks of the signal fill the lanes, so delaying by a partition is a shift of
// the lanes, and one transform covers the whole response.
#include "dsp/convolution.h"

#include <utility>
#include <vector>

#include "core/plan_cache.h"
#include "dsp/lane_fft.h"
#include "dsp/lane_frames.h"
#include "dsp/real_fft.h"
#include "simd/buffer.h"
#include "simd/shuffle.h"

namespace voxproof::dsp {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr int kMinBlock = 128;

template <int Blocks>
struct Delayed {
  static constexpr int Source(int lane) { return kLanes + lane - Blocks; }
};

// One bin: the sum over partitions p of response[p] times the signal's spectrum p blocks earlier.
template <int Partition = 0>
VOXPROOF_INLINE Complex Filter(Complex earlier, Complex current, const Vec* response, int partitions, Complex sum) {
  if constexpr (Partition < kLanes) {
    if (Partition == partitions) return sum;
    const Vec re = simd::Shuffle<Delayed<Partition>>(earlier.re, current.re);
    const Vec im = simd::Shuffle<Delayed<Partition>>(earlier.im, current.im);
    const float* gains = reinterpret_cast<const float*>(response) + Partition;
    sum = {sum.re + re * gains[0] - im * gains[kLanes], sum.im + re * gains[kLanes] + im * gains[0]};
    return Filter<Partition + 1>(earlier, current, response, partitions, sum);
  }
  return sum;
}

}  // namespace

void Convolve(Span<const float> samples, Span<const float> response, int skip, Span<float> output) {
  if (samples.size() < response.size()) std::swap(samples, response);
  if (response.empty()) return;
  const int taps = static_cast<int>(response.size());
  const int block = std::max(kMinBlock, FftSizeFor(simd::VectorsFor(taps)));
  const int partitions = (taps + block - 1) / block;
  const auto fft = CachedPlan<LaneFft>(2 * block);
  const int slots = 2 * fft->bins();

  simd::Buffer gains(slots);
  LaneFrames{response, 0, block, block}.CopyTo(gains.data());
  std::fill_n(gains.data() + block, block, Vec{});
  fft->ForwardInPlace(gains.data());

  std::vector<Vec> earlier(slots);
  simd::Buffer data(slots);
  const int end = static_cast<int>(std::min(skip + output.size(), samples.size() + taps - 1));
  for (int start = 0; start < end; start += kLanes * block) {
    LaneFrames{samples, start - block, block, 2 * block}.CopyTo(data.data());
    fft->ForwardInPlace(data.data());
    for (int slot = 0; slot < slots; slot += 2) {
      const Complex current = LoadComplex(&data[slot]);
      StoreComplex(Filter(LoadComplex(&earlier[slot]), current, &gains[slot], partitions, Complex{}), &data[slot]);
      StoreComplex(current, &earlier[slot]);
    }
    fft->InverseInPlace(data.data());

    // The first half has wrapped around, so its memory can take the second half in time order.
    simd::LanesToRows(&data[block], {data.floats(), kLanes, block}, 0);
    const int first = std::max(start, skip);
    const int last = std::min(start + kLanes * block, end);
    if (first < last) std::copy_n(data.floats() + (first - start), last - first, output.data() + (first - skip));
  }
}

}  // namespace voxproof::dsp
