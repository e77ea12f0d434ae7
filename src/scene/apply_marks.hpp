#pragma once

#include "scene/loaded_model.hpp"

// Applies marks and looks to the nodes of a placed model.

namespace sconce {

class SceneState;

/// Makes a node of a placed model what its marks say, whatever it was before. `file` is null for one that a look adds.
void applyMarks(SceneState& scene, std::uint32_t node, const NodeData* file, const Marks& marks);

/// Takes a placed model from the look `before` to the one that its model has now.
void changeLook(SceneState& scene, std::uint32_t placement, const Look& before);

}  // namespace sconce
