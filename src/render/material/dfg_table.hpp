#pragma once

#include "render/common/language.h"

namespace sconce::render {

/// The split-sum approximation's DFG terms for brdf.glsl, with single scattering. GGX's directional albedo is x * f0 +
/// y * f90 (Karis, "Real Shading in Unreal Engine 4"); z is that of white sheen.
vec3 dfgTerms(float viewCosine, float roughness);

}  // namespace sconce::render
