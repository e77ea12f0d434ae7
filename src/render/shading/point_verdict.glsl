#ifndef SCONCE_POINT_VERDICT_GLSL
#define SCONCE_POINT_VERDICT_GLSL

#include "render/shading/point_and_light.glsl"
#include "render/shadows/shadow_verdict.glsl"

// The pages' verdict of lit is trusted only if the light has a witness: a shadow ray from a nearby point that reached
// it. So a closed room stays dark even if it is smaller than a texel.
ShadowVerdict verdictOn(ViewLight light, LightSample incident, ShadingPoint point, bool witnessed, bool sun) {
  ShadowVerdict verdict = shadowVerdict(light, shadowedFromLight(incident, point, sun), point.footprint, point.rounding,
                                        shadowedNormal(incident, point), sun);
  // Pages include casters on the layers that the foreground ignores.
  if (verdict.kind != kLit && inForeground(point.position)) return ShadowVerdict(kInconclusive, kHuge, false);
  // No texel tells a translucent surface from a wall just behind it.
  bool through = comesThrough(incident, point);
  if (verdict.kind != kDark && (!witnessed || isLifted(incident, point) || through)) {
    verdict.kind = verdict.nearEffect && !witnessed && !through ? kDark : kInconclusive;
    verdict.reach = kHuge;
  }
  return verdict;
}

#endif
