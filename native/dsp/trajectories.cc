#include "dsp/trajectories.h"

#include <cstring>

#include "simd/vector.h"

namespace voxproof::dsp {
namespace {

using simd::kLanes;
using simd::Vec;

// Up to kLanes adjacent columns of a matrix that has rows.
template <typename T>
struct Strip {
  MatrixSpan<T> matrix;
  int col;
  int width;

  Vec operator[](int row) const { return simd::LoadFirst(matrix.row(row) + col, width); }
  void Set(int row, Vec values) const { simd::StoreFirst(values, matrix.row(row) + col, width); }
};

template <typename Visit>
void ForEachStrip(ConstMatrix input, MutableMatrix output, Visit visit) {
  for (int col = 0; input.rows > 0 && col < input.cols; col += kLanes) {
    const int width = std::min(kLanes, input.cols - col);
    visit(Strip<const float>{input, col, width}, Strip<float>{output, col, width});
  }
}

// Calls visit(row, delta) in order.
template <typename Visit>
VOXPROOF_INLINE void ForEachDelta(Strip<const float> strip, Visit visit) {
  const int last = strip.matrix.rows - 1;
  Vec current = strip[0];
  Vec previous = current;
  Vec second_previous = current;
  Vec next = strip[std::min(1, last)];
  for (int row = 0; row <= last; ++row) {
    const Vec second_next = strip[std::min(row + 2, last)];
    visit(row, (next - previous) * 0.1F + (second_next - second_previous) * 0.2F);
    second_previous = previous;
    previous = current;
    current = next;
    next = second_next;
  }
}

template <typename Term>
VOXPROOF_INLINE Vec MeanOverRows(int rows, Term term) {
  constexpr int kRun = 1024;  // Summing in runs keeps long recordings accurate.
  Vec total{};
  for (int start = 0; start < rows; start += kRun) {
    Vec sum{};
    for (int row = start; row < std::min(start + kRun, rows); ++row) sum += term(row);
    total += sum;
  }
  return total / static_cast<float>(rows);
}

// Measured from the first row, so that a large offset costs no precision.
Vec MeanAboveFirst(Strip<const float> strip) {
  const Vec first = strip[0];
  return MeanOverRows(strip.matrix.rows, [=](int row) { return strip[row] - first; });
}

}  // namespace

void AppendDeltas(ConstMatrix features, MutableMatrix output) {
  ForEachStrip(features, output, [&](Strip<const float> source, Strip<float> target) {
    for (int row = 0; row < features.rows; ++row) target.Set(row, source[row]);
    for (target.col += features.cols; target.col < output.cols; target.col += features.cols) {
      ForEachDelta(source, [=](int row, Vec delta) { target.Set(row, delta); });
      source = {output, target.col, target.width};
    }
  });
}

void Rasta(ConstMatrix features, MutableMatrix output) {
  constexpr float kPole = 0.98F;
  ForEachStrip(features, output, [](Strip<const float> source, Strip<float> target) {
    Vec state = -MeanAboveFirst(source);
    ForEachDelta(source, [&](int row, Vec delta) {
      state = state * kPole + delta;
      target.Set(row, state);
    });
  });
}

void Normalise(ConstMatrix features, Normalisation normalisation, MutableMatrix output) {
  const int rows = features.rows;
  ForEachStrip(features, output, [=](Strip<const float> source, Strip<float> target) {
    const bool is_centred = normalisation != Normalisation::kNone;
    const Vec first = is_centred ? source[0] : Vec{};
    const Vec mean = is_centred ? MeanAboveFirst(source) : Vec{};
    const auto centred = [=](int row) { return source[row] - first - mean; };
    Vec scale = simd::Broadcast(1);
    if (normalisation == Normalisation::kMeanAndVariance) {
      const Vec variance = MeanOverRows(rows, [=](int row) { return centred(row) * centred(row); });
      scale = variance > 0 ? 1.0F / simd::Sqrt(variance) : Vec{};
    }
    for (int row = 0; row < rows; ++row) target.Set(row, centred(row) * scale);
  });
}

int CountSelected(Span<const std::uint8_t> mask) {
  return static_cast<int>(std::count_if(mask.begin(), mask.end(), [](std::uint8_t flag) { return flag != 0; }));
}

void SelectFrames(ConstMatrix features, Span<const std::uint8_t> mask, MutableMatrix output) {
  int done = 0;
  for (int row = 0; row < features.rows; ++row) {
    int run = 0;
    while (row + run < features.rows && done + run < output.rows && mask[row + run] != 0) ++run;
    if (run > 0) std::memmove(output.row(done), features.row(row), sizeof(float) * run * features.cols);
    done += run;
    row += run;
  }
}

}  // namespace voxproof::dsp
