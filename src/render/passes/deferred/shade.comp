#version 460
// Writes each pixel's emitted and directly lit radiance, in nits. Alpha is 1 where the colour is to be shown as it
// is, whatever the exposure.
#include "render/material/brdf.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/shading/direct_light.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
layout(constant_id = 1) const uint kLighting = 0;
layout(binding = kBindingRadiance, rgba32f) uniform writeonly image2D radianceImage;

Brdf brdf;

vec3 scatter(vec3 towardsLight) { return evaluateBrdf(brdf, towardsLight); }

void main() {
  ivec2 pixel = ivec2(gl_WorkGroupID.xy * kTileSize + compactOrder(gl_LocalInvocationIndex));
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  float depth = texelFetch(depthImage, pixel, 0).x;
  vec4 radiance = vec4(0);
  if (depth > 0.0) {
    Receiver receiver = receiverAt(pixel, depth);
    SurfacePoint surface = surfaceAt(pixel);
    radiance = vec4(surface.color, 1);
    if (!surface.unlit) {
      brdf = brdfOf(surface, receiver.normal, towardsEye(receiver.position));
      radiance = vec4(min(surface.emissive + directLight(shadingPointOf(receiver), gl_WorkGroupID.xy, kLighting), kHuge), 0);
    }
  }
  imageStore(radianceImage, pixel, radiance);
}
