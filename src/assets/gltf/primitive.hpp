#pragma once

#include "assets/gltf/document.hpp"
#include "mesh/mesh_geometry.hpp"

namespace sconce::gltf {

/// Which of a primitive's texture coordinates its material reads.
struct UvLayout {
  std::array<std::uint32_t, 2> sets{0, 1};  ///< The TEXCOORD_n that become uv0 and uv1.
  int normalMapSet = 0;                     ///< 0 or 1.
};

/// About how much memory `readPrimitive` will keep, from the counts alone.
std::uint64_t decodedSize(Json primitive, const Buffers& buffers);

/// Null if there is nothing to draw. `label` names the mesh in warnings. `advance` is as in MeshExtras. Safe on any
/// thread.
std::shared_ptr<const MeshGeometry> readPrimitive(Json primitive, const UvLayout& layout, const std::string& label,
                                                  const Document& document, std::function<void(double)> advance);

}  // namespace sconce::gltf
