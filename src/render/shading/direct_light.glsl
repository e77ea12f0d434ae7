// Sums the shadowed light that a point sends to the eye, in nits. It needs the scene, the ViewLights and the
// ShadowMaps.
// A point that was not marked takes whatever coarser pages others have asked for.
#include "render/lights/light_pattern.glsl"
#include "render/lights/lights_by_place.glsl"
#include "render/lights/view_lights.glsl"
#include "render/shading/point_verdict.glsl"

READS(kBindingLightLists, uint lightLists[]);
READS(kBindingCounters, Counters counters);

#include "render/lights/light_lists.glsl"

// The includer defines these three. The radiance that one lux from a direction gives, by a BRDF or a phase function:
vec3 scatter(vec3 towardsLight);
// Whether a witness ray has reached a view light. `place` is in the tile's list, unless it is directional.
bool hasWitness(uint slot, uint place, bool sun);
// The shadowed `radiance` where the pages are inconclusive, or the shadow is soft or tinted. trace_shadow.glsl has the
// plain way.
vec3 settle(uint slot, ViewLight light, LightSample incident, ShadingPoint point, ShadowVerdict verdict, vec3 radiance, bool sun);

// The radiance that a unit of the intensity gives, of a light that has a size. Unless the includer defines this, it is
// a point.
#ifndef SCATTER_SOURCE
#define SCATTER_SOURCE(light, incident, point) (incident.factor * scatter(incident.towards))
#endif

// The values of sconce::Lighting.
const uint kLightingTiled = 0, kLightingFixed16 = 1, kLightingReference = 2;

// `slot` is kNone for a light that is not the view's.
vec3 shade(uint slot, ViewLight light, ShadingPoint point, bool witnessed, bool sun) {
  if (point.deferred && hasSize(light)) return vec3(0);
  LightSample incident = sampleAt(light, point, sun);
  ShadowVerdict verdict = ShadowVerdict(kLit, 0.0, false);
  bool soft = false, tinted = false;
  if (kHasShadows || kHasCrowds || kHasSources) {
    if (!mayLight(light, incident, point)) return vec3(0);
    if (castsShadow(light)) {
      verdict = verdictOn(light, incident, point, witnessed, sun);
      soft = hasSize(light);
      tinted = kHasTints && frame.tinted != 0 && !point.deferred;
    }
    if (verdict.kind == kDark && !soft) return vec3(0);
  }
  vec3 radiance = light.intensity * exactShare(light, incident, point) * patternOf(light, incident.fromLight, point.footprint) *
                  (hasSize(light) ? SCATTER_SOURCE(light, incident, point) : incident.factor * scatter(incident.towards));
  return verdict.kind == kLit && !soft && !tinted ? radiance : settle(slot, light, incident, point, verdict, radiance, sun);
}

vec3 shadeListed(uint slot, uint place, ShadingPoint point, bool sun) {
  return shade(slot, viewLightAt(slot), point, kHasShadows && hasWitness(slot, place, sun), sun);
}

vec3 sunlight(ShadingPoint point) {
  vec3 radiance = vec3(0);
  if (kHasSuns) {
    for (uint slot = 0; slot < frame.sunCount; ++slot) radiance += shadeListed(slot, 0, point, true);
  }
  return radiance;
}

// For a point anywhere.
vec3 directLight(ShadingPoint point) {
  vec3 radiance = sunlight(point);
  LightWalk walk = lightsAt(point.position);
  for (uint index = nextLight(walk); index != kNone; index = nextLight(walk)) {
    radiance += shade(kNone, sceneLight(index), point, false, false);
  }
  return radiance;
}

// For a point that bin_tile.glsl has binned. It needs that tile's lists too.
vec3 directLight(ShadingPoint point, uvec2 tile, uint lighting) {
  vec3 radiance = sunlight(point);
  if (lighting == kLightingFixed16 && !kHasShadows) {
    [[unroll]] for (uint i = 0; i < kFixedLightCount; ++i) radiance += shadeListed(frame.sunCount + i, i, point, false);
    return radiance;
  }
  LightList list = lighting == kLightingReference ? allLights() : tileLights(tile);
  if (list.count == 0) return radiance;
  bool crowded = lighting == kLightingTiled && list.count > kFewLights;
  for (uint first = 0;;) {
    // In a crowded tile each pixel first picks out the lights in range of it, and then shades those. This limits
    // divergence where neighbours have different lights, as down a long corridor.
    uint count = min(list.count - first, 32), chosen = kNone >> (32 - count);
    for (uint i = 0; crowded && i < count; ++i) {
      if (!inSphere(exactBounds(viewLightAt(lightIn(list, first + i)), point.faintBelow), point.position)) chosen ^= 1u << i;
    }
    while (true) {
      uint place = first + findLSB(chosen);
      if (chosen != 0) radiance += shadeListed(lightIn(list, place), place, point, false);
      if ((chosen &= chosen - 1) == 0) break;
    }
    if ((first += 32) >= list.count) break;
  }
  return radiance;
}
