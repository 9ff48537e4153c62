// Lets an addon built on a new Linux load wherever Node 20 does (glibc 2.28, GCC 8's libstdc++), by supplying the few
// newer symbols that the headers refer to. exports.map keeps them private; scripts/prebuild.js checks the result.
#include <memory>
#include <new>
#include <typeinfo>

#if defined(__GLIBC__) && defined(__GLIBCXX__)

#if defined(__x86_64__)
#define VOXPROOF_FIRST_GLIBC "@GLIBC_2.2.5"
#else
#define VOXPROOF_FIRST_GLIBC "@GLIBC_2.17"
#endif

// NOLINTBEGIN(readability-identifier-naming): these are the C library's names.
extern "C" {

// A hint from glibc 2.32. "No" is always safe, and true of Node.
char __libc_single_threaded = 0;

// glibc 2.29 gave these new symbol versions. The first ones remain, and give the same values.
#define VOXPROOF_USE_FIRST_VERSION(name, parameters, arguments) \
  double first_##name parameters;                               \
  asm(".symver first_" #name ", " #name VOXPROOF_FIRST_GLIBC);  \
  double name parameters noexcept { return first_##name arguments; }
VOXPROOF_USE_FIRST_VERSION(exp, (double x), (x))
VOXPROOF_USE_FIRST_VERSION(exp2, (double x), (x))
VOXPROOF_USE_FIRST_VERSION(log, (double x), (x))
VOXPROOF_USE_FIRST_VERSION(log2, (double x), (x))
VOXPROOF_USE_FIRST_VERSION(pow, (double x, double y), (x, y))
}
// NOLINTEND(readability-identifier-naming)

#if _GLIBCXX_RELEASE >= 11
void std::__throw_bad_array_new_length() { throw std::bad_array_new_length(); }
#endif

#if _GLIBCXX_RELEASE >= 9
// Only code from before GCC 9 asks a shared_ptr for its tag by type, and none receives ours.
bool std::_Sp_make_shared_tag::_S_eq(const std::type_info& /*type*/) noexcept { return false; }
#endif

#endif
