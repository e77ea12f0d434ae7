// Shadow rays. It needs the scene and the SceneBvh.
#ifndef SCONCE_SHADOW_RAY_GLSL
#define SCONCE_SHADOW_RAY_GLSL

#include "render/lights/light_types.h"
#include "render/shadows/page_space.glsl"
#include "render/tracing/tint.glsl"

struct ShadowPath {
  vec3 start;      // Relative, and offset from the surface.
  vec3 lift;       // A first segment, up to the smooth surface, against the shadow terminator; or 0.
  float reach;     // Metres. Nothing farther on is tested.
  float footprint;  // Metres.
};

// The light, moved to a point of its source that is given from `position`.
ViewLight movedTo(ViewLight light, vec3 position, vec3 toSource, bool sun) {
  light.position = sun ? light.position : position + toSource;
  light.cone = sun ? -normalize(toSource) : light.cone;
  return light;
}

// To the centre of a light. It stops just short, so that a light may lie on a surface.
TracedRay rayToLight(ViewLight light, vec3 air, float margin, bool sun) {
  vec3 along = sun ? -light.cone : light.position - air;
  return TracedRay(air, sun ? kHuge : 0.99999 * length(along), safeNormalize(along), margin);
}

vec3 tintOfLight(ViewLight light, vec3 air, float footprint, bool sun) { return traceTint(rayToLight(light, air, footprint / 256.0, sun), footprint); }

// A source may be wider than its distance from a wall, so a `part` that the light's centre cannot see is moved back to
// the centre. All segments share one loop, and so one copy of the traversal.
bool seesPart(ViewLight light, inout ViewLight part, ShadowPath path, bool sun) {
  const uint kFromCentre = 0, kLift = 1, kToSource = 2;
  uint legs = (kHasSources && part.position != light.position && (light.flags & kLightArea) == 0 ? 1u << kFromCentre : 0) | (path.lift != vec3(0) ? 1u << kLift : 0) | (1u << kToSource);
  do {
    uint leg = findLSB(legs);
    TracedRay ray = rayToLight(leg == kFromCentre ? light : part, leg == kFromCentre ? part.position : path.start + path.lift, path.footprint / 256.0, sun);
    if (leg == kLift) ray = TracedRay(path.start, length(path.lift), safeNormalize(path.lift), ray.margin);
    ray.reach = min(ray.reach, path.reach);
    if (!traceVisibility(ray, kHitCasters)) {
      if (leg != kFromCentre) return false;
      part.position = light.position;
    }
  } while ((legs &= legs - 1) != 0);
  return true;
}

bool seesLight(ViewLight light, ShadowPath path, bool sun) {
  ViewLight centre = light;
  return seesPart(light, centre, path, sun);
}

// Whether a visible point lies behind the full-detail mesh of a wall that was drawn at a coarser LOD. A shadow ray from
// there would leak. Rays from a step to each side rule out points that are only just behind a silhouette.
bool isBuried(vec3 point, float footprint) {
  const float kCheckedPixels = 128.0;  // Enough for a wall that the eye grazes at a degree.
  if (frame.lodTolerance == 0.0) return false;
  float reach = min(kCheckedPixels * footprint, dot(point, frame.forward) - frame.nearPlane);
  uint side = 0;  // Straight first, and then up, down, left and right.
  bool stepping = false;
  do {
    vec3 aside = normalize(side <= 2 ? frame.sidePerY : frame.sidePerX) * (side % 2 == 0 ? 1.0 : -1.0);
    float width = side == 0 ? 0.0 : 1.5 * footprint;
    vec3 from = stepping ? point : point + width * aside;
    TracedRay ray = TracedRay(from, stepping ? width : reach, stepping ? aside : towardsEye(from), side == 0 ? 0.0 : footprint / 256.0);
    bool clear = traceVisibility(ray, stepping ? kHitCasters : side == 0 ? kHitSimplified : kHitWall);
    if (clear && !stepping) return false;
    if (!clear) ++side;
    stepping = !clear;
  } while (side <= 4);
  return true;
}

#endif
