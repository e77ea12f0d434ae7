#pragma once

#include <sconce/settings.hpp>

namespace sconce::render {

/// Throws Error(kInvalidArgument) for a field that `Settings::set` would have refused. Returns them as it would have
/// set them: a number that rounding has taken just out of range is at its limit.
Settings checkSettings(const Settings& settings);

}  // namespace sconce::render
