// A light that has a size, as a point sees it: a flat rectangle or ellipse that fills the same directions. It needs the
// scene.
#ifndef SCONCE_OUTLINE_GLSL
#define SCONCE_OUTLINE_GLSL

#include "render/common/directions.glsl"
#include "render/lights/light_sample.glsl"
#include "render/lights/scene_lights.glsl"

struct Outline {
  vec3 center;  // From the point. A directional light's is about a metre away.
  mat2x3 axes;  // To its edges, and at a right angle.
  bool round;
  float nitsPerCandela;
};

Outline outlineOf(ViewLight light, vec3 position) {
  const float kWidestSine = 0.95;  // A point may be inside a source.
  vec3 center = isSun(light) ? -light.cone : light.position - position, right = lights[light.index].right;
  vec2 halfSize = lights[light.index].halfSize;
  bool round = (light.flags & kLightRound) != 0, tube = (light.flags & kLightTube) != 0;
  if ((light.flags & kLightFlat) != 0)
    return Outline(center, mat2x3(right * halfSize.x, cross(right, light.cone) * halfSize.y), round, 1.0 / ((round ? kPi : 4.0) * halfSize.x * halfSize.y));
  // Spheres and tubes are replaced by their silhouettes from the point.
  vec3 across = tube ? center - right * dot(center, right) : center;
  float distance = max(length(across), 1e-9), radius = min(tube ? halfSize.y : light.sourceRadius, kWidestSine * distance);
  float cosineSquared = 1.0 - square(radius / distance), width = radius * sqrt(cosineSquared);
  center -= across * (1.0 - cosineSquared);
  if (tube) return Outline(center, mat2x3(right * halfSize.x, cross(right, across) * (width / distance)), false, 0.25 / (halfSize.x * halfSize.y));
  return Outline(center, mat2x3(basisAround(across / distance)) * width, true, 1.0 / (kPi * square(radius)));
}

// Along its axes, from -1 to 1. It is spread as evenly as `share` is over the unit square.
vec2 evenPlaceOn(Outline outline, vec2 share) {
  return outline.round ? sqrt(share.x) * vec2(cos(2.0 * kPi * share.y), sin(2.0 * kPi * share.y)) : 2.0 * share - 1.0;
}

// From the point.
vec3 pointOn(Outline outline, vec2 share) { return outline.center + outline.axes * evenPlaceOn(outline, share); }

// A point sample of a panel or a tube, with all of its intensity. It is unbiased, where `sampleLight` only
// approximates.
ViewLight partOf(ViewLight light, vec2 share) {
  if (!isSpread(light)) return light;
  vec3 along = lights[light.index].right * (lights[light.index].halfSize.x * (2.0 * share.x - 1.0));
  light.position += (light.flags & kLightTube) != 0 ? along : pointOn(outlineOf(light, light.position), share);
  light.sourceRadius *= 0.25;
  return light;
}

#endif
