// Settles a shadow on the spot, with filters and rays. It needs the SceneBvh. A pass with many points is quicker if it
// gathers their rays, as passes/deferred does.
#include "render/shading/pass_through.glsl"
#include "render/shading/point_verdict.glsl"
#include "render/shadows/filter_shadow.glsl"
#include "render/shadows/shadow_ray.glsl"

float shareInSight(ViewLight light, LightSample incident, ShadingPoint point, ShadowVerdict verdict, bool sun) {
  float share = -1.0;
  if (hasPenumbra(light) || verdict.nearEffect) {
    LightSample shadowed = LightSample(shadowedFromLight(incident, point, sun), incident.towards, incident.factor);
    share = filteredShadow(light, shadowed, point.footprint, shadowedNormal(incident, point), sun);
  }
  bool wide = hasPenumbra(light) && share >= 0.0;
  ShadowPath path = ShadowPath(point.air, liftOf(incident, point), wide ? kHuge : verdict.reach + 8.0 * point.footprint, point.footprint,
                               verdict.kind == kDark ? 1 : 0, wide ? kSourcePoints : 1);
  share = abs(share);
  if (verdict.kind == kLit || share == 0.0) return share;
  letRaysThrough(incident, point, point.air);
  bool seen = path.firstPoint < path.endPoint && seesLight(light, path, sun);
  return seen && !(point.mayBeBuried && path.reach >= kHuge && isBuried(point.air, point.footprint)) ? share : 0.0;
}

// The share of the light that the point gets.
vec3 traceDoubt(ViewLight light, LightSample incident, ShadingPoint point, ShadowVerdict verdict, bool sun) {
  float share = shareInSight(light, incident, point, verdict, sun);
  return share > 0.0 ? share * tintOfLight(light, point.air + liftOf(incident, point), point.footprint, sun) : vec3(0);
}
