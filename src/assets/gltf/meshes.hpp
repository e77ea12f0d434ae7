#pragma once

#include "assets/gltf/primitive.hpp"
#include "assets/model_data.hpp"

namespace sconce::gltf {

/// The most that any primitive of the mesh has.
std::size_t morphTargetCount(Json mesh);

/// Fills `meshes` and `variants`. `used` lists the file's meshes in the order that the model will have them;
/// `layouts` has an entry for each of the file's materials, which the model already holds.
void readMeshes(const Document& document, std::span<const std::uint32_t> used, std::span<const UvLayout> layouts,
                ModelData& model);

}  // namespace sconce::gltf
