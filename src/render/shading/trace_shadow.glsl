// Resolves a shadow inline, with PCF and rays. It needs the SceneBvh. A pass with many points is faster if it queues
// its rays, as passes/deferred does.
#include "render/lights/outline.glsl"
#include "render/shading/point_verdict.glsl"
#include "render/shading/trace_part.glsl"
#include "render/shadows/filter_shadow.glsl"

float shareBesideEffects(ViewLight light, LightSample incident, ShadingPoint point, ShadowVerdict verdict, bool sun) {
  if (!verdict.nearEffect) return 1.0;
  return filteredShadow(light, shadowedFromLight(incident, point, sun), point.footprint, shadowedNormal(incident, point), sun);
}

// The share of the light that the point gets. A source with a size gets four rays to its rim, and more if they
// disagree.
vec3 traceShadow(ViewLight light, LightSample incident, ShadingPoint point, ShadowVerdict verdict, bool sun) {
  const uint kFirstRays = 4, kRays = 16;
  float share = shareBesideEffects(light, incident, point, verdict, sun);
  if (share == 0.0) return vec3(0);
  bool sized = hasSize(light) && !point.deferred;
  float reach = sized ? kHuge : verdict.kind == kLit ? 0.0 : verdict.reach + 8.0 * point.footprint;
  vec3 sum = vec3(0);
  uint count = 0, clear = 0;
  do {
    vec3 toSource = incident.towards;
    if (sized) toSource = pointOn(outlineOf(light, point.position), vec2(1.0 - (count + 0.5) / kRays, fract(0.618034 * count)));
    vec3 one = tracePart(light, toSource, point, reach, sun);
    sum += one;
    clear += one != vec3(0) ? 1 : 0;
  } while (++count < kRays && sized && (count < kFirstRays || clear != (verdict.kind == kDark ? 0 : count)));
  return clear > 0 && point.mayBeBuried && reach >= kHuge && isBuried(point.air, point.footprint) ? vec3(0) : sum * (share / count);
}
