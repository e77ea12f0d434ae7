// Sums the shadowed light that a surface reflects.
#include "render/lights/light_sample.glsl"
#include "render/material/brdf.glsl"

READS(kSlotLightLists, uint lightLists[]);
READS(kSlotCounters, Counters counters);

#include "render/lights/light_lists.glsl"
#include "render/lights/view_lights.glsl"
#include "render/shadows/sample_shadow.glsl"

// The values of sconce::Lighting.
const uint kLightingTiled = 0, kLightingFixed16 = 1, kLightingReference = 2;

vec3 shade(uint slot, Receiver receiver, Brdf brdf, bool sun) {
  ViewLight light = viewLightAt(slot);
  LightSample incident = sun ? sampleSun(light, receiver.position) : sampleLight(light, receiver.position);
  float factor = incident.factor;
  if (kHasShadows) {
    if (!reaches(incident, receiver)) return vec3(0);
    factor *= shadowOf(slot, light, incident, receiver, sun);
  }
  return light.intensity * factor * evaluateBrdf(brdf, incident.towards);
}

vec3 directLight(uvec2 tile, Receiver receiver, Brdf brdf, uint lighting) {
  vec3 radiance = vec3(0);
  if (kHasSuns) {
    for (uint slot = 0; slot < frame.sunCount; ++slot) radiance += shade(slot, receiver, brdf, true);
  }
  if (lighting == kLightingFixed16 && !kHasShadows) {
    [[unroll]] for (uint i = 0; i < kFixedLightCount; ++i) radiance += shade(frame.sunCount + i, receiver, brdf, false);
    return radiance;
  }
  LightList list = lighting == kLightingTiled ? tileLights(tile) : allLights();
  if (list.count == 0) return radiance;
  bool crowded = lighting == kLightingTiled && list.count > kFewLights;
  for (uint first = 0;;) {
    // Each pixel of a crowded tile first picks out the lights in range of it, and then takes those in step with its
    // neighbours. Down a long corridor they all have other lights, and would otherwise wait for each other's.
    uint count = min(list.count - first, 32), chosen = kNone >> 32 - count;
    for (uint i = 0; crowded && i < count; ++i) {
      if (!inSphere(viewLightAt(lightIn(list, first + i)).bounds, receiver.position)) chosen ^= 1u << i;
    }
    while (true) {
      if (chosen != 0) radiance += shade(lightIn(list, first + findLSB(chosen)), receiver, brdf, false);
      if ((chosen &= chosen - 1) == 0) break;
    }
    if ((first += 32) >= list.count) break;
  }
  return radiance;
}
