// A light at a point that has no pages. It needs the scene and the SceneBvh.
#ifndef SCONCE_LIGHT_RAY_GLSL
#define SCONCE_LIGHT_RAY_GLSL

#include "render/lights/light_pattern.glsl"
#include "render/shadows/shadow_ray.glsl"

// The share of a light that its shadows leave a point in the air, by a ray to its centre.
vec3 traceLight(ViewLight light, vec3 air, float margin, float footprint, bool sun) {
  if (!kHasShadows || light.shadowPriority == 0.0) return vec3(1);
  TracedRay ray = rayToLight(light, air, margin, sun);
  return traceVisibility(ray, kHitCasters) ? traceTint(ray, footprint) : vec3(0);
}

// Likewise, with its pattern.
vec3 shareOfLight(ViewLight light, vec3 air, float margin, float footprint, bool sun) {
  return patternOf(light, air - light.position, footprint) * traceLight(light, air, margin, footprint, sun);
}

#endif
