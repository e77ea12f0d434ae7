#pragma once

#include "render/fog/fog_medium.hpp"
#include "render/passes/fog/fog_pass_types.h"

namespace sconce::render {

/// The fog with its light, for lit_fog.glsl.
struct LitFog {
  FogMedium medium;
  const gpu::Image &rays, &light;
  FogPush push;

  void bindTo(gpu::Bindings& bindings) const {
    bindings.add({medium, {kBindingFogRays, rays}, {kBindingFogLight, light}});
  }
};

}  // namespace sconce::render
