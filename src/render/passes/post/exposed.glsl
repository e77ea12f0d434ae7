// Between radiance and exposed light. Alpha is the share of a pixel that is unlit, and so takes no exposure.
#ifndef SCONCE_EXPOSED_GLSL
#define SCONCE_EXPOSED_GLSL

#include "render/passes/post/post_types.h"
#include "render/common/radiance_image.glsl"

layout(std140, binding = kBindingExposure) uniform ExposureBlock { ExposureData exposure; };

const float kMaxExposed = 1e15;  // Its square is still a float.

float exposureScale(float unlit) { return unlit == 0.0 ? exposure.scale : exp2(log2(exposure.scale) * (1.0 - unlit)); }

vec4 exposed(vec4 radiance) { return vec4(min(radiance.rgb * exposureScale(radiance.a), kMaxExposed), radiance.a); }

// Alpha is rounded as it will be stored, since it is in the exponent of the exposure's scale.
vec4 unexposed(vec4 light) {
  float unlit = round(saturate(light.a) * kAlphaSteps) / kAlphaSteps;
  return vec4(light.rgb / exposureScale(unlit), unlit);
}

// Blends so that an edge against something very bright still looks smooth after tone mapping.
vec4 blendForDisplay(vec4 from, vec4 to, float share) {
  const float kKnee = 2.0;
  float toWeight = share * (kKnee + largest(from.rgb)), fromWeight = (1.0 - share) * (kKnee + largest(to.rgb));
  return (from * fromWeight + to * toWeight) / (fromWeight + toWeight);
}

#endif
