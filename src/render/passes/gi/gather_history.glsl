// Finds a texel's surface in the last frame's gather.
#include "render/passes/gi/gather_texel.glsl"

layout(binding = kBindingOldLight) uniform usampler2D oldLight;
// A GatherSurface; the bits of a fast-moving mean of the luminance; and two halves: the samples' relative deviation
// from that, times the filter's radius, and the history's length in frames.
layout(binding = kBindingOldState) uniform usampler2D oldState;

struct Reprojection {
  vec2 texel;
  float distance, tolerance;
  vec3 normal;
};

Reprojection reproject(ivec2 pixel, float depth, Receiver receiver, uint shift) {
  vec2 point = atPreviousSize(previousPoint(pixel, depth) + frame.jitter) - 0.5;
  vec4 clip = frame.previousClipFromRelative * vec4(receiver.position, 1);
  float footprint = pixelFootprint(receiver.distance);
  float tolerance = footprint * (2.0 + (2u << shift) / max(dot(receiver.faceNormal, towardsEye(receiver.position)), 0.05));
  if ((instances[receiver.instance].flags & (kInstanceDynamic | kInstanceDeformed)) != 0) tolerance += 30.0 * footprint + 0.5 * kGradualStep;
  // Rounding must not blur a picture that stands still.
  vec2 texel = point / float(1u << shift), whole = round(texel);
  return Reprojection(mix(texel, whole, lessThan(abs(texel - whole), vec2(0.01))), distanceAtDepth(clip.z / clip.w), tolerance, receiver.faceNormal);
}

bool continues(Reprojection from, ivec2 texel, uint shift, GatherSurface old) {
  return all(lessThan(uvec2(texel), uvec2(previousGatherSize(shift)))) && old.distance > 0.0 && abs(old.distance - from.distance) < from.tolerance &&
         dot(old.normal, from.normal) > 0.7;
}

// The last frame's nearest texel.
struct OldTexel {
  bool continued;  // Otherwise its light is black, and its state is another surface's.
  uvec4 state;
  vec3 radiance;
};

OldTexel oldTexelAt(ivec2 pixel, float depth, Receiver receiver, GatherPush gather) {
  Reprojection from = reproject(pixel, depth, receiver, gather.shift);
  ivec2 texel = ivec2(round(from.texel)), inside = clamp(texel, ivec2(0), previousGatherSize(gather.shift) - 1);
  uvec4 state = texelFetch(oldState, inside, 0);
  bool continued = gather.historyValid != 0 && continues(from, texel, gather.shift, unpackGatherSurface(state.xy));
  return OldTexel(continued, state, continued ? uintBitsToFloat(texelFetch(oldLight, inside, 0).rgb) : vec3(0));
}
