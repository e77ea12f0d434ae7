#pragma once

#include "assets/json.hpp"
#include "assets/model_data.hpp"

// Marks are the members of a node's extras that begin with "sconce_". One that is out of range throws Error(kBadFile).

namespace sconce::gltf {

/// All that the functions below read.
inline constexpr std::array<std::string_view, 16> kLoaderMarks{"sconce_shape",          "sconce_size",
                                                               "sconce_nits",           "sconce_color",
                                                               "sconce_fog_scale",      "sconce_fog",
                                                               "sconce_fog_density",    "sconce_fog_albedo",
                                                               "sconce_fog_softness",   "sconce_fog_noise",
                                                               "sconce_fog_noise_size", "sconce_fog_drift",
                                                               "sconce_particles",      "sconce_particles_scale",
                                                               "sconce_particles_rate", "sconce_particles_brightness"};

std::optional<Fog> readFogMarks(Json extras);
/// `seed` tells the node from the file's others.
std::shared_ptr<const EmitterDesc> readParticleMarks(Json extras, std::uint32_t seed);

/// A marked node gets a light of its own, since others may share the file's.
void readLightMarks(Json extras, NodeData& node, ModelData& model);

}  // namespace sconce::gltf
