#pragma once

#include <sconce/light_desc.hpp>

namespace sconce::cli {

/// Whether its size is one number, a diameter.
inline bool isRound(LightType type) { return type == LightType::kDisc || type == LightType::kSphere; }
/// Its luminous intensity in its brightest direction. Not for a directional light.
float candelaOf(const LightDesc& light);

/// The type as a look spells it.
const char* wordFor(LightType type);
/// Of LightDesc::intensity.
const char* unitOf(LightType type);

}  // namespace sconce::cli
