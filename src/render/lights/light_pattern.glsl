// What filters a light: the texture that it projects, and its layers. It needs the scene, and a shader that samples
// textures.
#ifndef SCONCE_LIGHT_PATTERN_GLSL
#define SCONCE_LIGHT_PATTERN_GLSL

#include "render/common/features.glsl"
#include "render/gpu_scene/textures/sample_texture.glsl"
#include "render/lights/scene_lights.glsl"

// Of what is being lit. Air, and what rays hit, are on the world's layer.
uint litLayers = 1;

void useLayersOf(uint instance) {
  if (kHasPatterns) litLayers = instances[instance].layers & frame.seenLayers;
}

// The share of its light that goes that way, over a `footprint` in metres.
vec3 patternOf(ViewLight light, vec3 fromLight, float footprint) {
  if (kHasPatterns && (light.flags & kLightLayered) != 0 && (lights[light.index].layers & litLayers) == 0) return vec3(0);
  if (!kHasPatterns || (light.flags & kLightPatterned) == 0) return vec3(1);
  const float kMinPatternCosine = 0.1;  // A wider cone would need an unbounded projection.
  vec3 ahead = lights[light.index].direction, right = lights[light.index].right;
  vec3 local = fromLight * mat3(right, cross(ahead, right), ahead);
  float cosine = max(lights[light.index].cosOuter, kMinPatternCosine), level = length(local.xz);
  float perMetre = 0.5 * cosine * inversesqrt(max(1.0 - square(cosine), 1e-8)) / max(local.z, 1e-6);
  vec2 uv = local.xy * perMetre, width = vec2(footprint * perMetre);
  if (light.cone == vec3(0)) {
    uv = vec2(level > 0.0 ? 0.5 * atan(local.x, local.z) : 0.0, atan(local.y, level + 1e-9)) / kPi;
    width = vec2(0.5, 1) * footprint / (kPi * max(length(local), 1e-6));
  }
  return sampleTexture(lights[light.index].pattern, true, uv + 0.5, vec2(width.x, 0), vec2(0, width.y)).rgb;
}

#endif
