#include "vocoder/mlsa.h"

#include <cmath>
#include <tuple>
#include <vector>

#include "simd/buffer.h"
#include "vocoder/excitation.h"
#include "vocoder/lanes.h"
#include "vocoder/mlsa_lanes.h"
#include "vocoder/pade_radius.h"

// The filter is serial in time, but it forgets quickly. So each utterance is cut into stretches, which fill the lanes
// whether the batch is one utterance or many. The cuts depend on the utterance alone, and so does the result.

namespace voxproof::vocoder {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr int kMaxNewFrames = 64;
// A stretch runs in from rest over this many frames of the one before it.
constexpr int kLeadInFrames = 6;
// Where the Pade approximation would fail, n filters in series take 1 / n of the coefficients each. Past this many,
// a range of some 200 dB, the frame's spectrum is flattened to fit.
constexpr int kMaxPasses = 4;
constexpr int kCacheLineFloats = 16;

struct Stretch {
  const Utterance* utterance = nullptr;
  int first_frame = 0;
  int frames = 0;
  int passes = 0;
  Span<const float> radii;     // from first_frame on
  std::vector<float> lead_in;  // input that the stretch before will overwrite
};

void AppendStretches(const Utterance& utterance, Span<const float> radii, int shift, std::vector<Stretch>& stretches) {
  const int total = utterance.mel_cepstrum.rows;
  if (total == 0) return;
  const int spread = std::max(total - kLeadInFrames, 1);
  const int count = (spread + kMaxNewFrames - 1) / kMaxNewFrames;
  const int spacing = (spread + count - 1) / count;
  for (int first = 0; first < spread; first += spacing) {
    const int frames = std::min(spacing + kLeadInFrames, total - first);
    const Span<const float> reached = Piece(radii, first, frames + 1);
    const float needed = std::ceil(*std::max_element(reached.begin(), reached.end()) / MlsaLanes::kPadeRadius);
    const float* input = &utterance.samples[first * shift];
    stretches.push_back({&utterance, first, frames, static_cast<int>(std::clamp<float>(needed, 1, kMaxPasses)), reached,
                         std::vector<float>(input, input + (first > 0 ? kLeadInFrames * shift : 0))});
  }
}

// Filters up to kLanes stretches side by side.
class StretchGroup {
 public:
  StretchGroup(Span<const Stretch> stretches, int shift, float alpha)
      : stretches_(stretches),
        shift_(shift),
        size_(stretches[0].utterance->mel_cepstrum.cols),
        alpha_(alpha),
        coefficients_(size_),
        samples_(shift) {
    for (std::size_t lane = 0; lane < stretches.size(); ++lane) {
      frames_ = std::max(frames_, stretches[lane].frames);
      passes_[lane] = stretches[lane].passes;
      while (filters_.size() < passes_[lane]) filters_.emplace_back(size_, alpha);
    }
  }

  void Run() {
    ReadCoefficients(0);
    for (std::size_t pass = 0; pass < filters_.size(); ++pass) filters_[pass].JumpTo(coefficients_.data(), Share(pass));
    for (int frame = 0; frame < frames_; ++frame) {
      ReadCoefficients(frame + 1);
      ReadSamples(frame);
      for (std::size_t pass = 0; pass < filters_.size(); ++pass) {
        filters_[pass].GlideTo(coefficients_.data(), Share(pass), samples_.data(), shift_);
      }
      WriteSamples(frame);
    }
  }

 private:
  // A pass that a lane does not need has coefficients of zero, and leaves its samples exactly as they are.
  Vec Share(int pass) const { return passes_ > static_cast<float>(pass) ? 1.0F / passes_ : Vec{}; }

  // A stretch holds its last frame.
  void ReadCoefficients(int frame) {
    PerLane<Excerpt> rows;
    Vec radii{};
    for (std::size_t lane = 0; lane < stretches_.size(); ++lane) {
      const Stretch& stretch = stretches_[lane];
      const int held = std::min<int>(frame, stretch.radii.size() - 1);
      rows[lane] = {stretch.utterance->mel_cepstrum.values(), (stretch.first_frame + held) * size_};
      radii[lane] = stretch.radii[held];
    }
    Interleave(rows, size_, coefficients_.data());
    LimitCoefficients(coefficients_.data(), size_);
    constexpr float kWidest = kMaxPasses * MlsaLanes::kPadeRadius;
    const Vec flattening = radii > kWidest ? kWidest / radii : simd::Broadcast(1);
    for (int m = 1; m < size_; ++m) coefficients_[m] *= flattening;
    ToFilterCoefficients(coefficients_.data(), size_, alpha_);
  }

  // The frame's samples, if the stretch is the one to write them.
  Span<float> OwnSamples(const Stretch& stretch, int frame) const {
    const bool owned = frame < stretch.frames && static_cast<std::size_t>(frame) * shift_ >= stretch.lead_in.size();
    return owned ? Piece(stretch.utterance->samples, (stretch.first_frame + frame) * shift_, shift_) : Span<float>();
  }

  void ReadSamples(int frame) {
    PerLane<Excerpt> sources;
    for (std::size_t lane = 0; lane < stretches_.size(); ++lane) {
      const Span<float> own = OwnSamples(stretches_[lane], frame);
      sources[lane] = own.empty() ? Excerpt{stretches_[lane].lead_in, frame * shift_} : Excerpt{own};
      // The lanes' streams are too many for the CPU to read ahead by itself.
      const Span<float> next = OwnSamples(stretches_[lane], frame + 1);
      for (std::size_t n = 0; n < next.size(); n += kCacheLineFloats) __builtin_prefetch(&next[n]);
    }
    Interleave(sources, shift_, samples_.data());
  }

  void WriteSamples(int frame) {
    PerLane<Span<float>> targets;
    for (std::size_t lane = 0; lane < stretches_.size(); ++lane) targets[lane] = OwnSamples(stretches_[lane], frame);
    for (int n = 0; n < shift_; ++n) samples_[n] = simd::Clamp(samples_[n], -kMaxSample, kMaxSample);
    Deinterleave(samples_.data(), shift_, targets);
  }

  Span<const Stretch> stretches_;
  int shift_;
  int size_;
  float alpha_;
  int frames_ = 0;
  Vec passes_ = simd::Broadcast(1);
  std::vector<MlsaLanes> filters_;
  simd::Buffer coefficients_;
  simd::Buffer samples_;
};

}  // namespace

void FilterMlsa(Span<const Utterance> utterances, int sample_rate, float alpha) {
  const int shift = FrameShift(sample_rate);
  std::vector<std::vector<float>> radii(utterances.size());
  std::vector<Stretch> stretches;
  for (std::size_t i = 0; i < utterances.size(); ++i) {
    radii[i] = PadeRadii(utterances[i].mel_cepstrum, alpha);
    AppendStretches(utterances[i], radii[i], shift, stretches);
  }
  // A group takes as long as its slowest lane.
  std::stable_sort(stretches.begin(), stretches.end(), [](const Stretch& a, const Stretch& b) {
    return std::tie(a.passes, a.frames) > std::tie(b.passes, b.frames);
  });
  for (std::size_t first = 0; first < stretches.size(); first += kLanes) {
    StretchGroup(Piece(Span<const Stretch>(stretches), first, kLanes), shift, alpha).Run();
  }
}

void SynthesiseMlsa(Span<const Utterance> utterances, int sample_rate, float alpha) {
  for (const Utterance& utterance : utterances) Excite(utterance, sample_rate);
  FilterMlsa(utterances, sample_rate, alpha);
}

}  // namespace voxproof::vocoder
