// A line of sight through the fog. Lengths along it are in metres.
#ifndef SCONCE_FOG_RAY_GLSL
#define SCONCE_FOG_RAY_GLSL

#include "render/common/frame.glsl"
#include "render/fog/fog_types.h"

layout(std140, binding = kBindingFog) uniform FogBlock { FogData fog; };

struct FogRay {
  vec2 point;   // Pixels.
  vec3 origin;  // Relative.
  vec3 direction;
};

FogRay fogRayThrough(vec2 point) {
  return FogRay(point, relativePosition(point, frame.orthographic * frame.nearPlane), -towardsEye(relativePosition(point, 1.0)));
}

// To what has that depth in the G-buffer.
float lengthToDepth(FogRay ray, float depth) {
  return depth > 0.0 ? min((distanceAtDepth(depth) - frame.orthographic * frame.nearPlane) / dot(ray.direction, frame.forward), kSkyMetres) : kSkyMetres;
}

vec3 pointOn(FogRay ray, float metres) { return ray.origin + ray.direction * metres; }

// The grid's slices are numbered by their near sides.
float sliceAt(float metres) { return fog.slicesPerOctave * log2(1.0 + metres / kFogKnee); }
float lengthToSlice(float slice) { return kFogKnee * (exp2(slice / fog.slicesPerOctave) - 1.0); }

#endif
