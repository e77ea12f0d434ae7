#pragma once

#include <glm/vec4.hpp>

#include "assets/texture_source.hpp"

namespace sconce::gltf {

/// The linear colour and alpha at pixel (x, y) of a picture of `size` laid over the image. White with no image.
glm::vec4 texelAt(const Image* image, std::int64_t x, std::int64_t y, Size size);

/// From 0 to 1, over a grid of at most 64 x 64 texels. White with no image.
glm::vec4 meanTexel(const TextureSource* source, bool srgb);

}  // namespace sconce::gltf
