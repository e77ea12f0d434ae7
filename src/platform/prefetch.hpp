#pragma once

#if !defined(__GNUC__) && defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace sconce::platform {

/// Asks the processor for the cache line. It is only a hint, and any address will do.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const char* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#elif defined(_M_X64)
  _mm_prefetch(address, _MM_HINT_T0);
#endif
}

}  // namespace sconce::platform
