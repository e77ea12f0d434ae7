#pragma once

#include <span>

#include <glm/vec4.hpp>

namespace sconce::bc {

/// A block's colours are steps along such a line. Channels are from 0 to 255.
struct Line {
  glm::vec4 from{0}, to{0};
};

/// Along the points' principal axis, from the first of them to the last.
Line principalLine(std::span<const glm::vec4> points);

/// The endpoints that fit best by least squares, if each point keeps its interpolation weight in `shares`.
Line refitLine(std::span<const glm::vec4> points, std::span<const float> shares);

}  // namespace sconce::bc
