#pragma once

#include <sconce/settings.hpp>

namespace sconce::render {

/// Throws Error(kInvalidArgument) for a field that `Settings::set` would have refused.
void checkSettings(const Settings& settings);

}  // namespace sconce::render
