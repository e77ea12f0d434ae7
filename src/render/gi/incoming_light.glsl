// The light that comes back along a ray. Direct light is worked out at the hit itself, with a shadow ray, and only what
// has bounced comes from the cache. It needs the scene, the SceneBvh, the ViewLights, the AmbientLight and the cache.
#ifndef SCONCE_INCOMING_LIGHT_GLSL
#define SCONCE_INCOMING_LIGHT_GLSL

#include "render/gi/cell_lights.glsl"
#include "render/gi/emitters.glsl"
#include "render/lights/outline.glsl"
#include "render/shading/ambient_light.glsl"
#include "render/shading/light_ray.glsl"

struct IncomingLight {
  vec3 radiance;
  float distance;  // kHuge for the sky.
  // The rest is of what was hit.
  uint instance;
  vec3 emissiveShare;
  vec3 albedo;
  uint cell;  // kNone if there is none yet. The radiance then lacks the light that has bounced onto the hit.
  bool hasLamps;  // Otherwise it lacks their direct light too.
};

// Which cells light a hit: its own; the four nearest; or four at random within two cells of it. A cell has only a few
// links, so its light is a little off. A mirror would show that as blotches, and its history averages the grain away.
const uint kOwnCell = 0, kNearestCells = 1, kScatteredCells = 2;

// In lux. `found` is the first of those cells that serves.
vec3 indirectLightAt(HitSurface hit, uint taps, float random, out FoundCell found) {
  CellPlace place = cellPlaceOf(hit);
  uvec2 axes = (place.axis + uvec2(1, 2)) % 3;
  mat2x3 plane = mat2x3(equal(uvec3(0, 1, 2), axes.xxx), equal(uvec3(0, 1, 2), axes.yyy));
  vec2 share = fract(place.point * plane - 0.5);
  vec4 sum = vec4(0);
  found = FoundCell(kNone, kNone, false);
  uint i = 0;
  do {
    vec2 corner = vec2(i % 2, i / 2), offset = taps == kOwnCell ? vec2(0) : corner - 0.5, shares = mix(1.0 - share, share, corner);
    if (taps == kScatteredCells) {
      float angle = 2.0 * kPi * random + 2.39996 * i;
      offset = vec2(cos(angle), sin(angle)) * (0.5 * (i + fract(13.0 * random)) + 0.1 * i);
    }
    // Only a hit in or next to a cell is a good anchor, so the farther taps claim none.
    FoundCell one = findCell(hit, place, ivec3(floor(place.point + plane * offset)), taps == kScatteredCells && i > 0 ? 0 : kCellLife);
    if (one.slot != kNone) sum += vec4(lightOfCell(kPlaneIndirect, one.slot).rgb, 1) * (taps == kNearestCells ? shares.x * shares.y + 1e-4 : 1.0);
    if (found.slot == kNone && one.nearby != kNone) found = one;
  } while (taps != kOwnCell && ++i < 4);
  return sum.rgb / max(sum.a, 1e-9);
}

// The radiance that one lux from a direction gives. A sharp ray shows highlights.
vec3 reflectedAtHit(Brdf brdf, vec3 albedo, vec3 faceNormal, vec3 towardsLight, bool sharp) {
  if (dot(faceNormal, towardsLight) <= 0.0) return vec3(0);
  return sharp ? evaluateBrdf(brdf, towardsLight) : albedo * (saturate(dot(brdf.normal, towardsLight)) / kPi);
}

// Sums the lamps that a cell lists, and traces a few that are chosen by their light. Lamps that the cell sees and lamps
// that it does not form two groups, and a ray estimates the visibility of its group (after Heitz et al., "Combining
// Analytic Direct Illumination and Stochastic Shadows"). The suns are a third.
vec3 directLightAtHit(HitSurface hit, vec3 albedo, uint slot, float margin, float width, float random, bool sharp) {
  const float kUnseenWeight = 0.15;
  Brdf brdf = brdfOf(hit.surface, hit.normal, hit.back);
  brdf.alphaSquared = max(brdf.alphaSquared, 1e-3);  // Finer highlights would only sparkle.
  GiCell cell = cellAt(slot == kNone ? 0 : slot);
  mat3 sums = mat3(0);
  vec2 part = fract(vec2(23, 37) * random);
  float ends[kCellLights], total = 0.0;
  [[unroll]] for (uint i = 0; i < kCellLights; ++i) {
    if (slot != kNone && cell.lights[i] != kNone) {
      ViewLight light = partOf(lightOfCell(cell, i), part);
      LightSample incident = sampleLight(light, hit.position);
      vec3 radiance = light.intensity * incident.factor * reflectedAtHit(brdf, albedo, hit.faceNormal, incident.towards, sharp);
      bool seen = ((cell.seenLights >> i) & 1u) != 0;
      sums[0] += seen ? radiance : vec3(0);
      sums[1] += seen ? vec3(0) : radiance;
      total += dot(radiance, vec3(seen ? 1.0 : kUnseenWeight));
    }
    ends[i] = total;
  }
  uint sun = 0;
  float sunRandom = fract(61.0 * random);
  for (uint i = 0; kHasSuns && i < frame.sunCount; ++i) {
    ViewLight light = viewLightAt(i);
    vec3 radiance = light.intensity * reflectedAtHit(brdf, albedo, hit.faceNormal, -light.cone, sharp);
    sums[2] += radiance;
    float chance = dot(radiance, vec3(1)) / max(dot(sums[2], vec3(1)), 1e-30);
    if (sunRandom < chance) sun = i;
    sunRandom = sunRandom < chance ? sunRandom / chance : (sunRandom - chance) / (1.0 - chance);
  }

  // Each ray's light and weight are worked out first, so that the rest holds no registers while they are
  // traced.
  const uint kToSun = 3;
  uint lampRays = sharp ? 3 : 1, due = sums[2] != vec3(0) ? 1u << kToSun : 0;
  uvec4 targets = uvec4(kNone, kNone, kNone, sun);
  vec3 worths[4] = vec3[](vec3(0), vec3(0), vec3(0), sums[2]);
  [[unroll]] for (uint ray = 0; ray < kToSun; ++ray) {
    if (ray >= lampRays || total == 0.0) continue;
    bool seen = (cell.seenLights & 1u) != 0;
    targets[ray] = cell.lights[0];
    [[unroll]] for (uint i = 1; i < kCellLights; ++i) {
      if (ends[i - 1] <= total * (ray + random) / lampRays && ends[i] > ends[i - 1]) {
        seen = ((cell.seenLights >> i) & 1u) != 0;
        targets[ray] = cell.lights[i];
      }
    }
    vec3 group = seen ? sums[0] : sums[1];
    worths[ray] = group / max(dot(group, vec3(seen ? 1.0 : kUnseenWeight)), 1e-30) * (total / lampRays);
    due |= 1u << ray;
    uint before = max(ray, 1) - 1;
    if (ray > 0 && targets[ray] == targets[before]) {
      worths[ray] += worths[before];
      due &= ~(1u << before);
    }
  }
  // A rough ray's hit gets one shadow ray, to a lamp or to a sun, chosen by their likely contributions.
  if (!sharp && due == (1u | (1u << kToSun))) {
    float ofSuns = dot(sums[2], vec3((cell.seenLights >> kCellLights) != 0 ? 1.0 : kUnseenWeight)), chance = clamp(ofSuns / (ofSuns + total), 0.1, 0.9);
    due = fract(17.0 * random) < chance ? 1u << kToSun : 1u;
    worths[0] /= 1.0 - chance;
    worths[kToSun] /= chance;
  }
  vec3 air = airBefore(hit, 0.0), radiance = vec3(0);
  if (due == 0) return radiance;
  do {
    uint ray = findLSB(due), target = ray == kToSun ? targets[kToSun] : !sharp || ray == 0 ? targets[0] : ray == 1 ? targets[1] : targets[2];
    bool toSun = kHasSuns && ray == kToSun;
    vec3 share = shareOfLight(toSun ? viewLightAt(target) : partOf(sceneLight(toSun ? 0 : indexOfListed(target)), part), air, margin, width, toSun);
    if (share != vec3(0)) radiance += share * (toSun ? worths[kToSun] : !sharp || ray == 0 ? worths[0] : ray == 1 ? worths[1] : worths[2]);
  } while ((due &= due - 1) != 0);
  return radiance;
}

vec3 tintBefore(TracedRay ray, TracedHit hit, float width) { return traceTint(TracedRay(ray.origin, hit.distance, ray.direction, ray.margin), width); }
vec3 skyAlong(TracedRay ray, float spread) { return ambientRadiance(ray.direction, sqrt(0.5 * spread)); }

// `width` is the ray's at its origin in metres, and grows by `spread` for each. A `sharp` one is for a mirror.
IncomingLight incomingLight(TracedRay ray, float width, float spread, float random, bool sharp, uint taps) {
  TracedHit traced = traceRay(ray, kHitOpaque);
  IncomingLight light = IncomingLight(vec3(0), kHuge, traced.instance, vec3(0), vec3(0), kNone, true);
  vec3 tint = tintBefore(ray, traced, width);
  if (traced.instance == kNone) {
    light.radiance = tint * skyAlong(ray, spread);
    return light;
  }
  width += spread * traced.distance;
  HitSurface hit = surfaceHit(ray, traced, width);
  bidForEmitter(hit);
  FoundCell found;
  vec3 indirect = indirectLightAt(hit, taps, fract(7.0 * random), found);
  vec3 albedo = bounceAlbedo(hit.surface);
  // A smooth surface that is grazed reflects more.
  float grazing = sharp ? fifthPower(1.0 - saturate(dot(hit.normal, hit.back))) * square(1.0 - hit.surface.roughness) * materials[hit.surface.material].f90 : 0.0;
  vec3 radiance = hit.surface.emissive + mix(albedo, vec3(1), grazing) * indirect / kPi + directLightAtHit(hit, albedo, found.nearby, ray.margin, width, random, sharp);
  return IncomingLight(min(tint * radiance, kHuge), traced.distance, traced.instance, tint * hit.emissiveShare, tint * albedo, found.slot, found.nearby != kNone);
}

#endif
