#version 460
// samples textures
// A thread for each ray: sums its lamps with no shadows, and traces a few points of theirs and of the suns. Lamps that
// have a witness are one group and the rest another, so that a floodlight behind a wall takes no samples from a candle.
#include "render/lights/view_lights.glsl"
#include "render/passes/fog/fog_texel.glsl"
#include "render/passes/fog/light_along_ray.glsl"
#include "render/shading/light_ray.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(FogPush);
READS(kBindingFogLists, uint fogLists[]);
READS(kBindingLightsReached, uint lightsReached[]);
layout(binding = kBindingFogRays, rgba32ui) uniform restrict uimage2DArray rays;
layout(binding = kBindingFogLight, rgba32ui) uniform writeonly uimage2DArray unshadowed;
layout(binding = kBindingFogSamples, rgba32ui) uniform writeonly uimage2DArray samples;

struct Lamps {
  uint start;  // kNone: all of the view's.
  uint first, end, stride;
};

FogRay ray;
float longest, width;

Lamps lampsOf(ivec2 place) {
  uint start = (place.y / kTileSize * ((fogSize(push.shift).x + kTileSize - 1) / kTileSize) + place.x / kTileSize) * kFogListWords;
  uint count = fogLists[start], stride = lampStride(count);
  return Lamps(count >= kFogListWords ? kNone : start + 1, stride <= 16 ? rankOf(place) * stride / 16 : rankOf(place) + 16 * (push.round % (stride / 16)), count, stride);
}

// A panel or a tube that the ray passes closely is cut into parts. An entry is a place in the list times this, plus a
// part.
const uint kParts = 8;

uint partCount(ViewLight light) { return isSpread(light) && length(cross(light.position - ray.origin, ray.direction)) < 4.0 * light.sourceRadius ? kParts : 1; }

ViewLight lampAt(Lamps lamps, uint entry, out uint slot, out uint parts) {
  uint place = entry / kParts, part = entry % kParts;
  slot = lamps.start == kNone ? frame.sunCount + place : fogLists[lamps.start + place];
  ViewLight light = viewLightAt(slot);
  parts = partCount(light);
  light.intensity *= lights[light.index].fogScale * lamps.stride / parts;
  return parts > 1 ? partOf(light, (vec2(part, 3 * part % kParts) + 0.5) / kParts) : light;
}

uint groupOf(uint slot, ViewLight light) { return kHasShadows && light.shadowPriority > 0.0 && (lightsReached[slot] & kLightWitnessed) == 0 ? 1 : 0; }

// What each sample has picked.
struct Picks {
  uvec4 groups, numbers;
  uvec2 counts;  // Of each group.
  uvec4 entries;
};

// Returns each group's sum over the places from `first` to `end`. `picked` becomes the entry at which the running sum
// of `group` passes `target`.
mat2x3 sumLamps(Lamps lamps, uint first, uint end, uint group, float target, out uint picked) {
  mat2x3 sums = mat2x3(0);
  uint slot, parts, entry = kParts * first;
  picked = kNone;
  do {
    ViewLight light = lampAt(lamps, entry, slot, parts);
    LitArc arc;
    if (findLitArc(light, ray, longest, width, arc)) {
      vec3 nits = light.intensity * scatteredOn(light, ray, arc, push.panels);
      uint own = groupOf(slot, light);
      if (own == group && dot(own == 0 ? sums[0] : sums[1], vec3(1)) <= target && nits != vec3(0)) picked = entry;
      sums += mat2x3(nits * (1 - own), nits * own);
    }
    entry = entry % kParts + 1 < parts ? entry + 1 : (entry / kParts + lamps.stride) * kParts;
  } while (entry < kParts * end);
  return mat2x3(min(sums[0], kHuge), min(sums[1], kHuge));
}

// The list is summed in stretches, and then each sample sums again the one that holds its lamp. One loop keeps the code
// to one copy.
mat2x3 pickLamps(ivec2 place, Lamps lamps, out Picks picks) {
  const uint kMaxStretches = 16;
  picks = Picks(uvec4(0), uvec4(0), uvec2(0), uvec4(kNone));
  mat2x3 sums = mat2x3(0);
  if (lamps.first >= lamps.end) return sums;
  uint span = lamps.stride * ((lamps.end - 1) / (lamps.stride * kMaxStretches) + 1), stretches = (lamps.end - 1 - lamps.first) / span + 1;
  vec2 totals[kMaxStretches];
  uint round = 0;
  do {
    uint stretch = round, i = round - stretches, group = kNone;
    float target = 0.0;
    if (round >= stretches) {
      vec2 total = vec3(1) * sums;
      if (total == vec2(0)) break;
      picks.counts.y = total.y == 0.0 ? 0 : total.x == 0.0 ? push.sampleCount : 1;
      picks.counts.x = push.sampleCount - picks.counts.y;
      group = picks.groups[i] = i < picks.counts.x ? 0 : 1;
      picks.numbers[i] = i - group * picks.counts.x;
      float rest = total[group] * latticePoint(place, picks.numbers[i], picks.counts[group], push.round).x;
      for (uint other = 0; other < stretches && rest >= 0.0; ++other) {
        float own = group == 0 ? totals[other].x : totals[other].y;
        if (own > 0.0) {
          stretch = other;
          target = rest;
        }
        rest -= own;
      }
    }
    uint first = lamps.first + min(stretch, stretches - 1) * span, picked;
    mat2x3 part = sumLamps(lamps, first, min(first + span, lamps.end), group, target, picked);
    if (round < stretches) {
      totals[round] = vec3(1) * part;
      sums += part;
    } else {
      picks.entries[i] = picked;
    }
  } while (++round < stretches + push.sampleCount);
  return sums;
}

// A light, a distance along the ray, and the sample's weighted contribution in nits.
struct FogSample {
  ViewLight light;
  float metres;
  vec3 nits;
};

FogSample sampleLamp(Lamps lamps, uint entry, float random, float worth) {
  uint slot, parts;
  ViewLight light = lampAt(lamps, entry, slot, parts);
  LitArc arc;
  findLitArc(light, ray, longest, width, arc);
  vec2 point = sampleArc(light, ray, arc, push.panels, random);
  vec3 hue = light.intensity * albedoAt(ray, point.x);
  return FogSample(light, point.x, hue * (point.y * worth / max(dot(hue, vec3(1)), 1e-30)));
}

FogSample sampleSuns(vec2 point, float opacity) {
  FogSample result = FogSample(viewLightAt(0), lengthToOpacity(ray, point.x * opacity, longest), vec3(0));
  float total = 0.0;
  for (uint slot = 0; slot < frame.sunCount; ++slot) {
    ViewLight sun = viewLightAt(slot);
    // The headlight is none of the scene's lights, and no beam should follow the eye.
    vec3 nits = sun.index == kNone ? vec3(0) : sun.intensity * (lights[sun.index].fogScale * phaseOf(-dot(sun.cone, ray.direction)));
    total += dot(nits, vec3(1));
    float chance = dot(nits, vec3(1)) / max(total, 1e-30);
    if (point.y < chance) result = FogSample(sun, result.metres, nits / dot(nits, vec3(1)));
    point.y = point.y < chance ? point.y / chance : (point.y - chance) / (1.0 - chance);
  }
  result.nits *= albedoAt(ray, result.metres) * (total * opacity / push.sampleCount);
  return result;
}

void main() {
  if (inOtherSlice()) return;
  ivec3 place = ivec3(gl_GlobalInvocationID);
  if (any(greaterThanEqual(place.xy, fogSize(push.shift)))) return;
  FogTexel texel = unpackFogTexel(imageLoad(rays, place));
  if (texel.opacity == 0.0) return;
  ray = rayOf(place.xy, texel, push.shift);
  longest = texel.opacity > 0.9999 ? lengthToOpacity(ray, 0.9999, texel.metres) : texel.metres;
  width = frame.pixelSize * (1u << push.shift);
  Lamps lamps = lampsOf(place.xy);
  Picks picks;
  mat2x3 sums = pickLamps(place.xy, lamps, picks), seen = mat2x3(0), tried = mat2x3(0);

  vec3 suns = vec3(0);
  for (uint i = picks.counts == uvec2(0) ? push.sampleCount : 0; i < (kHasSuns && frame.sunCount > 0 ? 2 * push.sampleCount : push.sampleCount); ++i) {
    bool sun = kHasSuns && i >= push.sampleCount;
    uint own = i % push.sampleCount, group = picks.groups[own], count = sun ? push.sampleCount : picks.counts[group];
    vec2 point = latticePoint(place.xy, sun ? own : picks.numbers[own], count, push.round);
    if (!sun && picks.entries[own] == kNone) continue;
    FogSample one = sun ? sampleSuns(point, texel.opacity) : sampleLamp(lamps, picks.entries[own], point.y, dot(group == 0 ? sums[0] : sums[1], vec3(1)) / count);
    if (one.nits == vec3(0)) continue;
    float footprint = width * spreadAt(min(one.metres, longest));
    vec3 nits = one.nits * shareOfLight(one.light, pointOn(ray, min(one.metres, longest)), footprint / 1024.0, 2.0 * footprint, sun);
    suns += sun ? nits : vec3(0);
    vec2 shares = sun ? vec2(0) : vec2(1 - group, group);
    seen += outerProduct(nits, shares);
    tried += outerProduct(one.nits, shares);
  }
  texel.suns = packRadiance(suns);
  imageStore(rays, place, packFogTexel(texel));
  imageStore(samples, place, uvec4(packRadiance(seen[0]), packRadiance(tried[0]), packRadiance(seen[1]), packRadiance(tried[1])));
  // Where only a subset of the lamps was summed there is no exact total, which kNone marks.
  imageStore(unshadowed, place, lamps.stride > 1 ? uvec4(kNone) : uvec4(floatBitsToUint(sums[0]), packRadiance(sums[1])));
}
