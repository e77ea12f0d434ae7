#version 460
// samples textures
// Traces the ray to the faint light that each pixel has picked.
#include "render/lights/view_lights.glsl"
#include "render/passes/deferred/deferred_types.h"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/shading/point_and_light.glsl"
#include "render/shadows/shadow_ray.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = kBindingFaintSamples, rgba32ui) uniform restrict uimage2D samples;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  uvec4 faint = imageLoad(samples, pixel);
  bool seen = faint.z != kNone;
  if (seen && castsShadow(viewLightAt(faint.z))) {
    uvec4 texel = texelFetch(gbufferA, pixel, 0);
    Receiver receiver = unpackReceiver(pixel, depth, texel);
    ShadingPoint point = shadingPointOf(receiver);
    ViewLight light = viewLightAt(faint.z);
    vec3 lift = liftOf(sampleLight(light, point.position), point);
    seen = seesLight(light, ShadowPath(airBefore(pixel, receiver, instanceOf(texel)), lift, kHuge, point.footprint, 0, 1), false);
  }
  imageStore(samples, pixel, uvec4(faint.xy, seen ? faint.w : 0, faint.w));
}
