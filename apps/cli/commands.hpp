#pragma once

#include "options.hpp"

// Each throws Error or UsageError.

namespace sconce::cli {

void render(const Options& options);
void bench(const Options& options);
void view(const Options& options);
void info(const Options& options);

}  // namespace sconce::cli
