#include "gpu/support/shapes.hpp"

#include <algorithm>
#include <numbers>

#include "core/convert.hpp"

namespace sconce::test {

MeshDesc quadMesh(Vec3 center, Vec3 halfRight, Vec3 halfUp) {
  const Vec3 normal = fromGlm(glm::normalize(glm::cross(toGlm(halfRight), toGlm(halfUp))));
  return {.positions = {center - halfRight - halfUp, center + halfRight - halfUp, center + halfRight + halfUp,
                        center - halfRight + halfUp},
          .normals = std::vector(4, normal),
          .uv0 = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

MeshDesc boxMesh(Vec3 min, Vec3 max) {
  const Vec3 center = (min + max) * 0.5F, half = (max - min) * 0.5F;
  const std::array<Vec3, 3> axes{Vec3{half.x, 0, 0}, Vec3{0, half.y, 0}, Vec3{0, 0, half.z}};
  MeshDesc mesh;
  for (std::size_t i = 0; i < 3; ++i) {
    append(mesh, quadMesh(center + axes[i], axes[(i + 1) % 3], axes[(i + 2) % 3]));
    append(mesh, quadMesh(center - axes[i], axes[(i + 2) % 3], axes[(i + 1) % 3]));
  }
  // Faces must share their corners to the last bit.
  for (Vec3& p : mesh.positions) {
    p = {p.x < center.x ? min.x : max.x, p.y < center.y ? min.y : max.y, p.z < center.z ? min.z : max.z};
  }
  return mesh;
}

MeshDesc roomMesh(Vec3 min, Vec3 max) {
  MeshDesc mesh = boxMesh(min, max);
  std::ranges::reverse(mesh.indices);
  for (Vec3& normal : mesh.normals) normal = normal * -1;
  return mesh;
}

MeshDesc sphereMesh(float radius, int rings) {
  const auto rows = static_cast<std::uint32_t>(rings), columns = 2 * rows;
  const float step = std::numbers::pi_v<float> / static_cast<float>(rings);
  MeshDesc mesh;
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const float down = step * row, around = step * (column % columns);
      const float width = row == rows ? 0 : std::sin(down);
      mesh.normals.push_back({width * std::sin(around), std::cos(down), width * std::cos(around)});
      mesh.positions.push_back(mesh.normals.back() * radius);
      mesh.uv0.push_back({static_cast<float>(column) / columns, static_cast<float>(row) / rows});
      if (row == rows || column == columns) continue;
      const std::uint32_t above = row * (columns + 1) + column, below = above + columns + 1;
      mesh.indices.insert(mesh.indices.end(), {above, below, below + 1, above, below + 1, above + 1});
    }
  }
  return mesh;
}

void append(MeshDesc& mesh, const MeshDesc& more) {
  for (const std::uint32_t index : more.indices) mesh.indices.push_back(index + mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(), more.positions.begin(), more.positions.end());
  mesh.normals.insert(mesh.normals.end(), more.normals.begin(), more.normals.end());
  mesh.uv0.insert(mesh.uv0.end(), more.uv0.begin(), more.uv0.end());
}

}  // namespace sconce::test
