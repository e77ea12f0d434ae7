#pragma once

#include "assets/json.hpp"
#include "assets/model_data.hpp"

// Marks are the members of a node's extras that begin with "sconce_". One that is out of range throws Error(kBadFile).

namespace sconce::gltf {

/// All that the two functions below read.
inline constexpr std::array<std::string_view, 12> kLoaderMarks{
    "sconce_shape",        "sconce_size",      "sconce_nits",           "sconce_color",
    "sconce_fog_scale",    "sconce_fog",       "sconce_fog_density",    "sconce_fog_albedo",
    "sconce_fog_softness", "sconce_fog_noise", "sconce_fog_noise_size", "sconce_fog_drift"};

std::optional<Fog> readFogMarks(Json extras);

/// A marked node gets a light of its own, since others may share the file's.
void readLightMarks(Json extras, NodeData& node, ModelData& model);

}  // namespace sconce::gltf
