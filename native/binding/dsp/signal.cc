#include "binding/dsp/signal.h"

#include <string>

#include "simd/finite.h"

namespace voxproof::binding {
namespace {

void ExpectWithinLimit(double length) {
  if (length > kMaxSignalLength) {
    throw LimitExceeded("A signal may hold up to " + std::to_string(kMaxSignalLength) + " samples");
  }
}

}  // namespace

Span<const float> ReadSignal(const Argument& samples) {
  ExpectWithinLimit(samples.Array<float>().size());
  return samples.FiniteFloats();
}

int ReadSampleRate(const Argument& rate) { return rate.Integer(kMinSampleRate, kMaxSampleRate); }

Output<Span<float>> NewSignal(const Call& call, double length) {
  ExpectWithinLimit(length);
  return call.NewArray<float>(static_cast<std::size_t>(length));
}

void ExpectFiniteResult(Span<const float> result) {
  if (!simd::AllFinite(result)) throw NumericalFailure("The result is too large for single precision");
}

}  // namespace voxproof::binding
