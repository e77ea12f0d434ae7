// Sums the shadowed light that a point sends to the eye, in nits. It needs the scene, the ViewLights and the ShadowMaps.
// A point that was not marked takes whatever coarser pages others have asked for.
#include "render/lights/lights_by_place.glsl"
#include "render/lights/view_lights.glsl"
#include "render/shading/point_and_light.glsl"
#include "render/shadows/sample_shadow.glsl"

READS(kBindingLightLists, uint lightLists[]);
READS(kBindingCounters, Counters counters);

#include "render/lights/light_lists.glsl"

// The includer defines it: the radiance that one lux from a direction gives, by a BRDF or a phase function.
vec3 scatter(vec3 towardsLight);

// The values of sconce::Lighting.
const uint kLightingTiled = 0, kLightingFixed16 = 1, kLightingReference = 2;

vec3 shade(ViewLight light, ShadingPoint point, bool sun) {
  LightSample incident = sampleAt(light, point, sun);
  float factor = incident.factor;
  if (kHasShadows) {
    if (!mayLight(light, incident, point)) return vec3(0);
    if (castsShadow(light)) {
      factor *= shadowOf(light, incident, point.footprint, point.onSurface ? point.faceNormal : incident.towards, sun);
    }
  }
  return light.intensity * factor * scatter(incident.towards);
}

vec3 sunlight(ShadingPoint point) {
  vec3 radiance = vec3(0);
  if (kHasSuns) {
    for (uint slot = 0; slot < frame.sunCount; ++slot) radiance += shade(viewLightAt(slot), point, true);
  }
  return radiance;
}

// For a point anywhere.
vec3 directLight(ShadingPoint point) {
  vec3 radiance = sunlight(point);
  LightWalk walk = lightsAt(point.position);
  for (uint index = nextLight(walk); index != kNone; index = nextLight(walk)) radiance += shade(sceneLight(index), point, false);
  return radiance;
}

// For a point that bin_tile.glsl has binned. It needs that tile's lists too.
vec3 directLight(ShadingPoint point, uvec2 tile, uint lighting) {
  vec3 radiance = sunlight(point);
  if (lighting == kLightingFixed16 && !kHasShadows) {
    [[unroll]] for (uint i = 0; i < kFixedLightCount; ++i) radiance += shade(viewLightAt(frame.sunCount + i), point, false);
    return radiance;
  }
  LightList list = lighting == kLightingTiled ? tileLights(tile) : allLights();
  if (list.count == 0) return radiance;
  bool crowded = lighting == kLightingTiled && list.count > kFewLights;
  for (uint first = 0;;) {
    // Each pixel of a crowded tile first picks out the lights in range of it, and then takes those in step with its
    // neighbours. Down a long corridor they all have other lights, and would otherwise wait for each other's.
    uint count = min(list.count - first, 32), chosen = kNone >> (32 - count);
    for (uint i = 0; crowded && i < count; ++i) {
      if (!inSphere(viewLightAt(lightIn(list, first + i)).bounds, point.position)) chosen ^= 1u << i;
    }
    while (true) {
      if (chosen != 0) radiance += shade(viewLightAt(lightIn(list, first + findLSB(chosen))), point, false);
      if ((chosen &= chosen - 1) == 0) break;
    }
    if ((first += 32) >= list.count) break;
  }
  return radiance;
}
