#include "simd/denormals.h"

#include "simd/vector.h"

namespace voxproof::simd {
namespace {

#if defined(__x86_64__)
constexpr std::uint64_t kFlushBits = 0x8040;  // MXCSR: flush to zero, denormals are zero.
std::uint64_t ReadControl() { return _mm_getcsr(); }
void WriteControl(std::uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#else
constexpr std::uint64_t kFlushBits = 1U << 24;  // FPCR.FZ
std::uint64_t ReadControl() {
  std::uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
void WriteControl(std::uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#endif

}  // namespace

FlushDenormals::FlushDenormals() : saved_(ReadControl()) { WriteControl(saved_ | kFlushBits); }

FlushDenormals::~FlushDenormals() { WriteControl(saved_); }

}  // namespace voxproof::simd
