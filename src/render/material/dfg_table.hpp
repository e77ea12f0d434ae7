#pragma once

#include "render/common/language.h"

namespace sconce::render {

/// The share of uniform light that one bounce off brdf.glsl's lobes sends to the eye. GGX reflects x times its head-on
/// reflectance plus y times its grazing one (Karis, "Real Shading in Unreal Engine 4"); z is for white sheen.
vec3 dfgTerms(float viewCosine, float roughness);

}  // namespace sconce::render
