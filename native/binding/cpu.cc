#include <cstdint>
#include <vector>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "binding/call.h"
#include "binding/register.h"

namespace voxproof::binding {
namespace {

#if defined(__x86_64__)
bool HasAll(std::uint32_t bits, std::uint32_t wanted) { return (bits & wanted) == wanted; }

// An instruction set counts only if the operating system also saves its registers (XCR0).
std::vector<const char*> WiderInstructionSets() {
  constexpr std::uint32_t kYmmState = 0x06;
  constexpr std::uint32_t kZmmState = 0xE6;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !HasAll(ecx, bit_OSXSAVE | bit_AVX | bit_FMA)) return {};
  std::uint32_t saved_state = 0;
  asm volatile("xgetbv" : "=a"(saved_state), "=d"(edx) : "c"(0));
  if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return {};
  if (!HasAll(ebx, bit_AVX2) || !HasAll(saved_state, kYmmState)) return {};
  if (!HasAll(ebx, bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL) || !HasAll(saved_state, kZmmState)) {
    return {"avx2"};
  }
  return {"avx512", "avx2"};
}
#else
std::vector<const char*> WiderInstructionSets() { return {}; }
#endif

Napi::Value SupportedInstructionSets(Call& call) {
  std::vector<Napi::Value> names;
  for (const char* name : WiderInstructionSets()) names.push_back(Napi::String::New(call.Env(), name));
  names.push_back(Napi::String::New(call.Env(), "baseline"));
  return call.List(names);
}

}  // namespace

void RegisterCpu(Napi::Object exports) { Export(exports, "supportedInstructionSets", SupportedInstructionSets); }

}  // namespace voxproof::binding
