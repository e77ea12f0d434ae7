#pragma once

#include "assets/model_data.hpp"

namespace sconce::gltf {

/// What KHR_materials_pbrSpecularGlossiness has beyond a diffuse colour and texture, which pass as the base colour.
struct SpecularGlossiness {
  Color specular;
  float glossiness = 1;
  MaterialData::Slot texture;
};

/// Turns a material into the metallic-roughness one that looks most like it. Where that differs from texel to
/// texel, it bakes two new images and returns their size in bytes.
std::uint64_t convertSpecularGlossiness(const SpecularGlossiness& source, MaterialData& material,
                                        std::vector<ImageData>& images);

}  // namespace sconce::gltf
