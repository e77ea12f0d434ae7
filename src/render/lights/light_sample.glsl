// How a light arrives at a point, by KHR_lights_punctual.
#ifndef SCONCE_LIGHT_SAMPLE_GLSL
#define SCONCE_LIGHT_SAMPLE_GLSL

#include "render/common/features.glsl"
#include "render/gpu_scene/scene_types.h"
#include "render/lights/light_types.h"
#include "render/common/math.glsl"

struct LightSample {
  vec3 fromLight;  // Metres; for a directional light, from the origin of its shadow's grid.
  vec3 towards;    // Unit length.
  float factor;    // Times the intensity, it is the illuminance at normal incidence.
};

bool hasSize(ViewLight light) { return kHasSources && light.sourceRadius > 0.0; }
// Whether it is a panel or a tube. A sphere's falloff is that of a point.
bool isSpread(ViewLight light) { return kHasSources && (light.flags & (kLightFlat | kLightTube)) != 0; }

// The share of a light's intensity that goes in a direction, given as its dot product with the cone. A point light is a
// spot whose cone has a scale of 0 and an offset of 1.
float profileOf(ViewLight light, float alongCone) {
  precise float cone = clamp(light.coneOffset + alongCone, 0.0, 1.0), profile = cone * cone;
  if (isSpread(light)) return (light.flags & kLightFlat) != 0 ? cone : sqrt(max(1.0 - alongCone * alongCone, 1e-4));
  return profile;
}

float windowOf(ViewLight light, float squareDistance) {
  precise float reach = squareDistance / (light.range * light.range), window = clamp(1.0 - reach * reach, 0.0, 1.0);
  return window;
}

// For all but directional lights. An area light counts as a point, with the near-field falloff that it has on its axis.
LightSample sampleLight(ViewLight light, vec3 position) {
  const float kMinSquareDistance = 1e-6;
  precise vec3 fromLight = position - light.position;
  precise float squareDistance = max(dot(fromLight, fromLight), kMinSquareDistance);
  precise vec3 towards = -fromLight * inversesqrt(squareDistance);
  precise float spread = isSpread(light) ? 0.7 * light.sourceRadius * light.sourceRadius : 0.0;
  precise float factor = windowOf(light, squareDistance) * profileOf(light, -dot(towards, light.cone)) / (squareDistance + spread);
  return LightSample(fromLight, towards, factor);
}

// About the sine of the angle from its centre to its rim; 0 if it has no size.
float angularRadius(ViewLight light, LightSample incident) {
  if (!hasSize(light)) return 0.0;
  return (light.flags & kLightDirectional) != 0 ? light.sourceRadius : light.sourceRadius * inversesqrt(max(dot(incident.fromLight, incident.fromLight), 1e-12));
}

LightSample sampleSun(ViewLight light, vec3 position) { return LightSample(position - light.position, -light.cone, 1.0); }

// Up to this many lights in a tile, it is quicker to try them all than to pick among them first.
const uint kFewLights = 32;

// Conservative.
bool inSphere(vec4 sphere, vec3 point) { return dot(point - sphere.xyz, point - sphere.xyz) < square(sphere.w) * 1.001; }

#endif
