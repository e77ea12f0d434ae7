// How a light arrives at a point, by KHR_lights_punctual.
#ifndef SCONCE_LIGHT_SAMPLE_GLSL
#define SCONCE_LIGHT_SAMPLE_GLSL

#include "render/lights/light_types.h"
#include "render/common/math.glsl"

struct LightSample {
  vec3 fromLight;  // Metres; for a directional light, from the origin of its shadow's grid.
  vec3 towards;    // Unit length.
  float factor;    // Times the intensity, it is the illuminance at normal incidence.
};

// The one function for point and spot lights. It has no branch: a point light is a spot whose cone has a scale of
// 0 and an offset of 1.
LightSample sampleLight(ViewLight light, vec3 position) {
  const float kMinSquareDistance = 1e-6;
  precise vec3 fromLight = position - light.position;
  precise float squareDistance = max(dot(fromLight, fromLight), kMinSquareDistance);
  precise vec3 towards = -fromLight * inversesqrt(squareDistance);
  precise float reach = squareDistance / (light.range * light.range);
  precise float cone = clamp(light.coneOffset - dot(towards, light.cone), 0.0, 1.0);
  precise float factor = clamp(1.0 - reach * reach, 0.0, 1.0) * cone * cone / squareDistance;
  return LightSample(fromLight, towards, factor);
}

LightSample sampleSun(ViewLight light, vec3 position) { return LightSample(position - light.position, -light.cone, 1.0); }

// Up to this many lights in a tile, it is quicker to try them all than to pick among them first.
const uint kFewLights = 32;

// Errs on the side of yes.
bool inSphere(vec4 sphere, vec3 point) { return dot(point - sphere.xyz, point - sphere.xyz) < square(sphere.w) * 1.001; }

#endif
