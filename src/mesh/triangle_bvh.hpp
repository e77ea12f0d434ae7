#pragma once

#include "mesh/bvh.hpp"

namespace sconce {

/// A tree over triangles, whose leaves are four vertex indices: the triangles (x, y, z) and (x, z, w), each wound as it
/// was given. A triangle that shares no edge with another has w = z.
Bvh buildTriangleBvh(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices);

}  // namespace sconce
