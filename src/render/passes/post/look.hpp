#pragma once

#include <sconce/settings.hpp>

#include "render/passes/post/post_types.h"

namespace sconce::render {

/// All of the look but the colour table.
Look lookOf(const Settings& settings);

/// Whether anything but the lens and the tone mapper changes the colour.
bool grades(const Look& look);

}  // namespace sconce::render
