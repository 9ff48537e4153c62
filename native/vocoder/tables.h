#pragma once

#include <vector>

#include "core/span.h"

namespace voxproof::vocoder {

// A matrix that owns its values.
struct Table {
  // Rows are padded with zeros to a multiple of `row_multiple`.
  template <typename Entry>
  Table(int row_count, int col_count, int row_multiple, Entry entry)
      : rows((row_count + row_multiple - 1) / row_multiple * row_multiple), cols(col_count), values(rows * cols) {
    for (int row = 0; row < row_count; ++row) {
      for (int col = 0; col < cols; ++col) values[row * cols + col] = static_cast<float>(entry(row, col));
    }
  }

  operator ConstMatrix() const { return {values.data(), rows, cols}; }

  int rows;
  int cols;
  std::vector<float> values;
};

// The phase lag of the all-pass (z^-1 - alpha) / (1 - alpha z^-1) at an FFT's bin, in radians.
double WarpedFrequency(int bin, int fft_size, double alpha);

// bins x coefficients: takes a mel-cepstrum to the natural logarithm of its amplitude spectrum.
Table LogAmplitudeTable(int fft_size, int coefficients, double alpha);

// A raised cosine that is symmetric about its middle and has no zeros at its ends.
std::vector<float> HannWindow(int length);

}  // namespace voxproof::vocoder
