#pragma once

#include "assets/json.hpp"
#include "assets/model_data.hpp"

// Marks are the members of a node's extras that begin with "sconce_". One that is out of range throws Error(kBadFile).

namespace sconce::gltf {

std::optional<Fog> readFogMarks(Json extras);

/// A marked node gets a light of its own, since others may share the file's.
void readLightMarks(Json extras, NodeData& node, ModelData& model);

}  // namespace sconce::gltf
