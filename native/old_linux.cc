// Lets an addon built on a new Linux load wherever Node 20 does (glibc 2.28, GCC 8's libstdc++), by supplying the few
// newer symbols that the headers refer to. exports.map keeps them private; scripts/prebuild.js checks the result.
#include <memory>
#include <new>
#include <typeinfo>

#if defined(__GLIBC__) && defined(__GLIBCXX__)

// A hint from glibc 2.32. "No" is always safe, and true of Node.
extern "C" {
char __libc_single_threaded = 0;
}

#if _GLIBCXX_RELEASE >= 11
void std::__throw_bad_array_new_length() { throw std::bad_array_new_length(); }
#endif

#if _GLIBCXX_RELEASE >= 9
// Only code from before GCC 9 asks a shared_ptr for its tag by type, and none receives ours.
bool std::_Sp_make_shared_tag::_S_eq(const std::type_info& /*type*/) noexcept { return false; }
#endif

#endif
