#pragma once

#include <cstdint>

namespace voxproof::simd {

// Treats denormals as zero while it lives: decaying filters and tiny posteriors would otherwise crawl.
class FlushDenormals {
 public:
  FlushDenormals();
  ~FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  std::uint64_t saved_;
};

}  // namespace voxproof::simd
