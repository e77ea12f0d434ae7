#version 460
// Puts the fog over the opaque surfaces and the sky. What is shown as it is, whatever the exposure, stays so.
#include "render/common/radiance_image.glsl"
#include "render/passes/fog/lit_fog.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(FogPush);
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  vec4 radiance = loadRadiance(radianceImage, pixel), fogged = fogBefore(pixel, depthAt(pixel), kFogLayerOfSurfaces, push.shift);
  if (radiance.a == 0.0) storeRadiance(radianceImage, pixel, vec4(min(radiance.rgb * exp(-fogged.w) + fogged.rgb, kHuge), 0));
}
