#pragma once

#include <cstdio>
#include <string>

#include <sconce/error.hpp>

namespace sconce {

inline void logTo(const LogCallback& log, LogLevel level, const std::string& line) {
  if (log) return log(level, line);
  std::fprintf(stderr, "sconce: %s: %s\n", level == LogLevel::kWarning ? "warning" : "error", line.c_str());
}

}  // namespace sconce
