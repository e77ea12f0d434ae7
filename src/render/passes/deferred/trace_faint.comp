#version 460
// samples textures
// Traces the ray to the faint light that each pixel has picked.
#include "render/lights/view_lights.glsl"
#include "render/passes/deferred/faint_regions.glsl"
#include "render/shading/pass_through.glsl"
#include "render/shadows/shadow_ray.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = kBindingFaintSamples, rgba32ui) uniform restrict uimage2D samples;

// A workgroup takes one pixel of each 2 x 2 in a tile, and its z says which. They take turns from block to block, so
// that every list has its share of rays even in a region that has few.
void main() {
  uvec2 block = gl_GlobalInvocationID.xy / uvec2(4, 2);
  uint turn = (gl_WorkGroupID.z + 2 * ((block.x + block.y) % 2) + block.y % 2) % 4;
  ivec2 pixel = ivec2(2 * gl_GlobalInvocationID.xy + uvec2(turn == 1 || turn == 2, turn % 2));
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  uvec4 faint = imageLoad(samples, pixel);
  FaintRegion region = faintRegionAt(pixel / int(kRegionSize));
  // Walls may leave a pixel no neighbours to share with.
  if (gl_WorkGroupID.z >= region.rays && region.seenThrough < kMinSeenThrough && frame.orthographic == 0.0) faint.w = 0;
  bool seen = faint.z != kNone && faint.w != 0;
  float share = 1.0;
  if (seen && castsShadow(viewLightAt(faint.z))) {
    uvec4 texel = texelFetch(gbufferA, pixel, 0);
    Receiver receiver = unpackReceiver(pixel, depth, texel);
    ShadingPoint point = layeredPointOf(receiver);
    ViewLight light = viewLightAt(faint.z);
    LightSample incident = sampleLight(light, point.position);
    vec3 air = airBefore(pixel, receiver, instanceOf(texel));
    letRaysThrough(incident, point, air);
    seen = seesLight(light, ShadowPath(air, liftOf(incident, point), kHuge, point.footprint), false);
    if (seen && mayBeBuried(pixel) && isBuried(air, point.footprint)) faint.w = 0;
    if (seen) share = luminance(tintOfLight(light, air, point.footprint, false));
  }
  imageStore(samples, pixel, uvec4(faint.xy, seen ? floatBitsToUint(share * uintBitsToFloat(faint.w)) : 0, faint.w));
}
