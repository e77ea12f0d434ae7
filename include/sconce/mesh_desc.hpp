#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <sconce/math.hpp>

namespace sconce {

/// Lists, with three, two or one index to a primitive.
enum class Topology { kTriangles, kLines, kPoints };

/// Geometry to make a mesh from. Each attribute is empty or as long as `positions`. Front faces wind anticlockwise.
struct MeshDesc {
  std::string name = {};
  std::vector<Vec3> positions = {};         ///< Metres, in the mesh's own space.
  std::vector<Vec3> normals = {};           ///< Empty: flat shading.
  std::vector<Vec4> tangents = {};          ///< w is the bitangent's sign. Empty: made from the texture coordinates.
  std::vector<Vec2> uv0 = {}, uv1 = {};     ///< (0, 0) is an image's top left corner.
  std::vector<Vec4> colors = {};            ///< Linear RGBA from 0 to 1; multiplies the base colour.
  std::vector<std::uint32_t> indices = {};  ///< Empty: the vertices in order.
  Topology topology = Topology::kTriangles;
  /// Allows Mesh::update. Such a mesh has no levels of detail, and where it has no normals it is shaded smooth.
  bool updatable = false;
};

}  // namespace sconce
