#pragma once

// What the fuzzers share. A crash, a sanitiser's report, an exception other than sconce::Error and a failed `require`
// are findings.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include <sconce/error.hpp>

namespace sconce::fuzzing {

/// Each fuzzer defines this. It may refuse the input by throwing Error.
void exercise(std::span<const std::uint8_t> input);

[[noreturn]] inline void report(const char* finding) {
  std::fprintf(stderr, "Finding: %s\n", finding);
  std::abort();
}

inline void require(bool holds, const char* finding) {
  if (!holds) report(finding);
}

/// For steps that must not be refused, once the input has been accepted.
template <class Steps>
void requireSuccess(const Steps& steps) {
  try {
    steps();
  } catch (const Error& error) {
    report(error.what());
  }
}

}  // namespace sconce::fuzzing
