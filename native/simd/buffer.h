#pragma once

#include <cstddef>
#include <memory>

#include "simd/vector.h"

namespace voxproof::simd {

// Aligned working memory that is not cleared. Use std::vector<Vec> where zeros are wanted.
class Buffer {
 public:
  explicit Buffer(std::size_t vectors) : vectors_(new Vec[vectors]) {}

  Vec* data() { return vectors_.get(); }
  const Vec* data() const { return vectors_.get(); }
  float* floats() { return reinterpret_cast<float*>(data()); }
  const float* floats() const { return reinterpret_cast<const float*>(data()); }
  Vec& operator[](std::size_t index) { return vectors_[index]; }
  const Vec& operator[](std::size_t index) const { return vectors_[index]; }

 private:
  std::unique_ptr<Vec[]> vectors_;
};

}  // namespace voxproof::simd
