#pragma once

#include <sconce/settings.hpp>

#include "render/passes/post/post_types.h"

namespace sconce::render {

/// Fills in what the settings decide. The colour table, `transparent` and `sharpness` are left to the caller.
Look lookOf(const Settings& settings);

/// Whether anything but the lens and the tone mapper changes the colour.
bool grades(const Look& look);

}  // namespace sconce::render
