#pragma once

#include <glm/vec4.hpp>

#include <sconce/image.hpp>

namespace sconce::gltf {

/// The linear colour and alpha at pixel (x, y) of a picture of `size` laid over the image. White with no image.
glm::vec4 texelAt(const Image* image, std::int64_t x, std::int64_t y, Size size);

}  // namespace sconce::gltf
