#pragma once

#include "gpu/commands.hpp"
#include "render/common/pipelines.hpp"

namespace sconce::render {

/// Whether only a small part of the GPU can run the graphics pipeline, as on chips for data centres. Vulkan has no way
/// to ask, so this times the same work as fragments and in compute, in a few short submissions of its own.
bool rasterisesSlowly(gpu::Commands& commands, Pipelines& pipelines);

}  // namespace sconce::render
