#pragma once

#include "render/common/pending_image.hpp"

namespace sconce::render {

/// Billowing noise about a half, for particles with no texture.
PendingImage makeWispNoise(gpu::Device& device);

}  // namespace sconce::render
