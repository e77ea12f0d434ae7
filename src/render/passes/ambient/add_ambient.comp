#version 460
// Adds ambient light to the radiance, and draws the sky.
layout(constant_id = 1) const bool kMayHaveEnvironment = true;
#define MAY_HAVE_ENVIRONMENT kMayHaveEnvironment
#include "render/common/radiance_image.glsl"
#include "render/shading/ambient_light.glsl"
#include "render/passes/ambient/occlusion.glsl"
#include "render/passes/gbuffer/read_layers.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(AddAmbientPush);
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;
layout(binding = kBindingOcclusion) uniform usampler2D occlusionImage;

float ambientOcclusionAt(ivec2 pixel, Receiver receiver) {
  vec2 sum = vec2(0);
  // The blur's window lies half a texel after its own texel.
  [[unroll]] for (int i = 0; i < 4; ++i) {
    sum += weighOcclusion(occlusionImage, (pixel - ivec2(i % 2, i / 2) * 2 + 1) >> 1, receiver);
  }
  return sum.x / sum.y;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  float depth = texelFetch(depthImage, pixel, 0).x;
  vec4 radiance = loadRadiance(radianceImage, pixel);
  if (depth > 0.0) {
    if (radiance.a != 0.0) return;
    Receiver receiver = receiverAt(pixel, depth);
    SurfacePoint surface = surfaceAt(pixel);
    Brdf brdf = brdfAt(pixel, receiver, surface);
    radiance.rgb += ambientLight(brdf, surface, push.occluded != 0 ? ambientOcclusionAt(pixel, receiver) : 1.0);
  } else {
    radiance.rgb += push.skyScale * skyRadiance(-towardsEye(relativePosition(vec2(pixel) + 0.5, 1.0)));
  }
  storeRadiance(radianceImage, pixel, radiance);
}
