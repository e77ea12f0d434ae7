#pragma once

#include <sconce/load_options.hpp>

#include "assets/model_data.hpp"

namespace sconce {

void check(const FixUp& fixUp);

/// Puts the model's nodes below a new one that turns, scales and moves them, so that skins and clips follow.
void apply(const FixUp& fixUp, ModelData& model);

/// In glTF a node's scale does not apply to these lengths, but they are in the file's units all the same.
LightDesc scaledLengths(LightDesc light, float scale);
Fog scaledLengths(Fog fog, float scale);

}  // namespace sconce
