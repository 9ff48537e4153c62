#include <string>

#include "binding/dsp/signal.h"
#include "dsp/real_fft.h"

namespace voxproof::binding {
namespace {

constexpr int kMaxFftSize = 1 << 20;
constexpr int kNyquistColumns = 2;

bool Overlap(Span<const float> a, Span<const float> b) { return a.begin() < b.end() && b.begin() < a.end(); }

// Rows of `size + input_extra` values become rows of `size + output_extra`, in a new matrix or the caller's.
Napi::Value Transform(Call& call, const char* name, int input_extra, int output_extra,
                      void (*kernel)(ConstMatrix, MutableMatrix)) {
  const Argument input_argument = call.Arg(0, name);
  const ConstMatrix input = input_argument.Matrix();
  const int size = input.cols - input_extra;
  if (size > kMaxFftSize || size != dsp::FftSizeFor(size)) {
    throw input_argument["cols"].Invalid(std::string(input_extra > 0 ? "2 more than " : "") + "a power of two from " +
                                         std::to_string(dsp::kMinFftSize) + " to " + std::to_string(kMaxFftSize));
  }
  const Argument given = call.Arg(1, "output");
  const auto output = given.IsGiven() ? Output<MutableMatrix>{call.Env().Undefined(), given.Matrix()}
                                      : call.NewMatrix(input.rows, size + output_extra);
  given.ExpectCount(output.view.rows, input.rows, "rows");
  given.ExpectCount(output.view.cols, size + output_extra, "columns");
  if (Overlap(input.values(), output.view.values())) throw given.Invalid("memory of its own", "the input's");
  call.Run([&] { kernel(input, output.view); });
  return output.value;
}

Napi::Value RealFft(Call& call) { return Transform(call, "signals", 0, kNyquistColumns, dsp::RealFft); }

Napi::Value InverseRealFft(Call& call) { return Transform(call, "spectra", kNyquistColumns, 0, dsp::InverseRealFft); }

}  // namespace

void RegisterFft(Napi::Object exports) {
  Export(exports, "realFft", RealFft);
  Export(exports, "inverseRealFft", InverseRealFft);
}

}  // namespace voxproof::binding
