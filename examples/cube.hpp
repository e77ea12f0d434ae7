#pragma once

#include <sconce/mesh_desc.hpp>

/// From -1 to 1. Each face shows a whole texture.
inline sconce::MeshDesc cube() {
  sconce::MeshDesc mesh;
  sconce::Vec3 out{1, 0, 0}, right{0, 1, 0}, up{0, 0, 1};
  for (std::uint32_t first = 0; first < 24; first += 4) {
    mesh.positions.insert(mesh.positions.end(),
                          {out - right - up, out + right - up, out + right + up, out - right + up});
    mesh.uv0.insert(mesh.uv0.end(), {{0, 1}, {1, 1}, {1, 0}, {0, 0}});
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    out = {-out.z, -out.x, -out.y};
    up = {-up.z, -up.x, -up.y};
    right = {right.z, right.x, right.y};
  }
  return mesh;
}
