// Between radiance and exposed light. Alpha is the share of a pixel that is unlit, and so takes no exposure.
#ifndef SCONCE_EXPOSED_GLSL
#define SCONCE_EXPOSED_GLSL

#include "render/passes/post/post_types.h"
#include "render/common/math.glsl"

layout(std140, binding = kBindingExposure) uniform ExposureBlock { ExposureData exposure; };

const float kMaxExposed = 1e15;  // Its square is still a float.

float exposureScale(float unlit) { return unlit == 0.0 ? exposure.scale : exp2(log2(exposure.scale) * (1.0 - unlit)); }

// NaN and negative values count as 0, and infinity as the limit. The bits tell, whatever a driver makes of min(NaN).
vec4 exposed(vec4 radiance) {
  radiance = mix(radiance, vec4(0), greaterThan(floatBitsToUint(radiance), uvec4(0x7F800000u)));
  float unlit = min(radiance.a, 1.0);
  return vec4(min(radiance.rgb * exposureScale(unlit), kMaxExposed), unlit);
}

vec4 unexposed(vec4 light) { return vec4(min(light.rgb / exposureScale(light.a), kHuge), light.a); }

// Blends so that an edge against something very bright still looks smooth after tone mapping.
vec4 blendForDisplay(vec4 from, vec4 to, float share) {
  const float kKnee = 2.0;
  float toWeight = share * (kKnee + largest(from.rgb)), fromWeight = (1.0 - share) * (kKnee + largest(to.rgb));
  return (from * fromWeight + to * toWeight) / (fromWeight + toWeight);
}

#endif
