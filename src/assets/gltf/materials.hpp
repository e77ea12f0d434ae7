#pragma once

#include "assets/gltf/primitive.hpp"
#include "assets/model_data.hpp"

namespace sconce::gltf {

/// Fills `materials`, in the file's order, and `images`. Returns the texture coordinates that each material reads.
std::vector<UvLayout> readMaterials(const Document& document, ModelData& model);

}  // namespace sconce::gltf
