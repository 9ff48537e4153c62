#include "dsp/fingerprint.h"

#include <algorithm>
#include <string>
#include <vector>

#include "binding/dsp/signal.h"

namespace voxproof::binding {
namespace {

constexpr std::size_t kSignBytes = sizeof(dsp::FingerprintFrame::signs);
constexpr std::size_t kMaskBytes = sizeof(dsp::FingerprintFrame::clear);
// Just under 35 minutes at 8 kHz, and the last frame of that.
constexpr std::size_t kMaxSamples = 1 << 24;
constexpr int kMaxTime = 1 << 16;

// { times, signs, clear }, borrowed. Without `clear`, every bin is.
class FingerprintArgument {
 public:
  explicit FingerprintArgument(const Argument& fingerprint)
      : argument_(fingerprint["times"]), times_(argument_.Array<std::int32_t>()) {
    if (times_.size() > dsp::kMaxFingerprintFrames) {
      throw argument_.Invalid("up to " + std::to_string(dsp::kMaxFingerprintFrames) + " frames");
    }
    signs_ = ReadBits(fingerprint["signs"], kSignBytes);
    if (const Argument clear = fingerprint["clear"]; clear.IsGiven()) clear_ = ReadBits(clear, kMaskBytes);
  }

  dsp::Fingerprint Copy() const {
    dsp::Fingerprint frames(times_.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
      const int time = frames[i].time = times_[i];
      if (time <= (i > 0 ? frames[i - 1].time : -1) || time > kMaxTime) {
        throw argument_.Invalid("ascending times from 0 to " + std::to_string(kMaxTime), std::to_string(time));
      }
      std::copy_n(&signs_[i * kSignBytes], kSignBytes, frames[i].signs.begin());
      frames[i].clear.fill(0xFF);
      if (!clear_.empty()) std::copy_n(&clear_[i * kMaskBytes], kMaskBytes, frames[i].clear.begin());
    }
    return frames;
  }

 private:
  Span<const std::uint8_t> ReadBits(const Argument& bits, std::size_t frame_bytes) const {
    const Span<const std::uint8_t> bytes = bits.Array<std::uint8_t>();
    bits.ExpectCount(bytes.size(), times_.size() * frame_bytes, "bytes");
    return bytes;
  }

  Argument argument_;
  Span<const std::int32_t> times_;
  Span<const std::uint8_t> signs_;
  Span<const std::uint8_t> clear_;
};

Napi::Value TakeFingerprint(Call& call) {
  const Span<const float> samples = ReadSignal(call.Arg(0, "samples"));
  if (samples.size() > kMaxSamples) throw LimitExceeded("A fingerprint covers up to 34 minutes");
  const dsp::Fingerprint frames = call.Run([&] { return dsp::TakeFingerprint(samples); });
  const auto times = call.NewArray<std::int32_t>(frames.size());
  const auto signs = call.NewArray<std::uint8_t>(frames.size() * kSignBytes);
  const auto clear = call.NewArray<std::uint8_t>(frames.size() * kMaskBytes);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    times.view[i] = frames[i].time;
    std::copy_n(frames[i].signs.begin(), kSignBytes, &signs.view[i * kSignBytes]);
    std::copy_n(frames[i].clear.begin(), kMaskBytes, &clear.view[i * kMaskBytes]);
  }
  return call.Object({{"times", times.value}, {"signs", signs.value}, {"clear", clear.value}});
}

Napi::Value MatchFingerprints(Call& call) {
  const FingerprintArgument attempt(call.Arg(0, "attempt"));
  std::vector<FingerprintArgument> history;
  for (const Argument& heard : call.Arg(1, "history").List()) history.emplace_back(heard);
  const auto matches = call.NewArray<double>(history.size());
  call.Run([&] {
    std::vector<dsp::Fingerprint> heard(history.size());
    std::transform(history.begin(), history.end(), heard.begin(), [](auto& one) { return one.Copy(); });
    dsp::MatchFingerprints(attempt.Copy(), heard, matches.view);
  });
  return matches.value;
}

}  // namespace

void RegisterFingerprint(Napi::Object exports) {
  Export(exports, "takeFingerprint", TakeFingerprint);
  Export(exports, "matchFingerprints", MatchFingerprints);
}

}  // namespace voxproof::binding
