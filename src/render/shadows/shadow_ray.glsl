// Whether a light's rays get to a point through the air. It needs the scene and the SceneBvh.
#ifndef SCONCE_SHADOW_RAY_GLSL
#define SCONCE_SHADOW_RAY_GLSL

#include "render/lights/light_types.h"
#include "render/shadows/page_space.glsl"
#include "render/tracing/tint.glsl"

// The points of a light's source that are tried: its centre, eight on its rim, and four half way there.
const uint kSourcePoints = 13;

struct ShadowPath {
  vec3 start;      // Relative, and in the air.
  vec3 lift;       // A first leg, which rounds the edge of a smooth mesh's facet; or 0.
  float reach;     // Metres. Nothing farther on is tested.
  float footprint;  // Metres.
  uint firstPoint, endPoint;  // Of the source.
};

vec3 sourceOffset(uint point, vec3 towards, float radius) {
  // Opposite sides take turns.
  float angle = 2.0 * kPi * float(bitfieldReverse(point - 1) >> 28) / 16.0;
  mat3 axes = sunBasis(towards);
  return (axes[0] * cos(angle) + axes[1] * sin(angle)) * (point == 0 ? 0.0 : point <= 8 ? radius : 0.5 * radius);
}

// A point of the rim counts only if the centre sees it, since a source may be wider than its distance from a wall.
// All legs share one loop, and so one copy of the traversal.
bool seesLight(ViewLight light, ShadowPath path, bool sun) {
  const uint kLift = 0, kToSource = 1, kToCentre = 2;
  uint point = path.firstPoint, leg = path.lift != vec3(0) ? kLift : kToSource;
  vec3 lifted = path.start + path.lift, centre = sun ? -light.cone : light.position;
  bool seen;
  do {
    vec3 source = centre;
    if (path.endPoint > 1) source += sourceOffset(point, sun ? centre : safeNormalize(centre - lifted), light.sourceRadius);
    vec3 from = leg == kLift ? path.start : leg == kToSource ? lifted : source;
    vec3 along = leg == kLift ? path.lift : sun ? source : (leg == kToSource ? source : centre) - from;
    // It stops just short, so that a light may lie on a surface.
    float reach = min(sun && leg != kLift ? kHuge : 0.99999 * length(along), path.reach);
    bool clear = traceVisibility(TracedRay(from, reach, safeNormalize(along), path.footprint / 256.0), kHitCasters);
    seen = clear && (leg == kToCentre || (leg == kToSource && (sun || point == 0)));
    if (!clear) point = leg == kLift ? path.endPoint : point + 1;
    leg = clear ? leg + 1 : kToSource;
  } while (!seen && point < path.endPoint);
  return seen;
}

// To the centre of a light. It stops just short, so that a light may lie on a surface.
TracedRay rayToLight(ViewLight light, vec3 air, float margin, bool sun) {
  vec3 along = sun ? -light.cone : light.position - air;
  return TracedRay(air, sun ? kHuge : 0.99999 * length(along), safeNormalize(along), margin);
}

vec3 tintOfLight(ViewLight light, vec3 air, float footprint, bool sun) { return traceTint(rayToLight(light, air, footprint / 256.0, sun), footprint); }

// Whether a point that the eye sees lies behind a real wall, which was drawn simplified. A ray that gets from there to a
// light proves nothing. A point that is only just behind an outline finds a way out after a step to one side.
bool isBuried(vec3 point, float footprint) {
  const float kCheckedPixels = 128.0;  // Enough for a wall that the eye grazes at a degree.
  if (frame.lodTolerance == 0.0) return false;
  float reach = min(kCheckedPixels * footprint, dot(point, frame.forward) - frame.nearPlane);
  uint side = 0;  // Straight first, and then up, down, left and right.
  bool stepping = false, escaped = false;
  do {
    vec3 aside = normalize(side <= 2 ? frame.sidePerY : frame.sidePerX) * (side % 2 == 0 ? 1.0 : -1.0);
    float width = side == 0 ? 0.0 : 1.5 * footprint;
    vec3 from = stepping ? point : point + width * aside;
    TracedRay ray = TracedRay(from, stepping ? width : reach, stepping ? aside : towardsEye(from), side == 0 ? 0.0 : footprint / 256.0);
    bool clear = traceVisibility(ray, stepping ? kHitCasters : side == 0 ? kHitSimplified : kHitWall);
    escaped = clear && !stepping;
    if (!clear) ++side;
    stepping = !clear;
  } while (!escaped && side <= 4);
  return !escaped;
}

#endif
