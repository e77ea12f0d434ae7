#pragma once

#include <map>

#include "assets/gltf/buffers.hpp"

namespace sconce::gltf {

struct DracoMesh {
  std::vector<std::uint32_t> indices;               ///< Triangles.
  std::map<std::string_view, Accessor> attributes;  ///< By semantic, such as "POSITION".
};

/// Decodes the KHR_draco_mesh_compression extension of a primitive.
DracoMesh decodeDraco(Json primitive, Json extension, const Buffers& buffers);

}  // namespace sconce::gltf
