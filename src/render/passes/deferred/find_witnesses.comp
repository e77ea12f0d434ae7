#version 460
// samples textures
// A thread for each light of each tile: looks among 16 of the tile's pixels for one that the pages call lit, and traces
// a ray from there to the light. A light that may be tinted on its way gets no witness, so that every pixel traces it.
#include "render/lights/view_lights.glsl"
#include "render/passes/deferred/faint_regions.glsl"
#include "render/passes/deferred/queues.glsl"
#include "render/shading/point_verdict.glsl"
#include "render/shadows/shadow_ray.glsl"

layout(local_size_x = kRayGroupSize) in;
READS(kBindingDeferredWork, DeferredWork queues);
READS(kBindingTileLights, uint queuedLights[]);
READS(kBindingLightLists, uint lightLists[]);
READS(kBindingCounters, Counters counters);
WRITES(kBindingTileBits, uint tileBits[]);
WRITES(kBindingLightsReached, uint lightsReached[]);

#include "render/lights/light_lists.glsl"

// One in each block of 4 x 4, and each far from those before it.
ivec2 samplePixel(uint i) { return ivec2((uvec2(i, i >> 1) & 1u) * 8 + ((uvec2(i >> 2, i >> 3) & 1u) ^ (~uvec2(i, i >> 1) & 1u)) * 5 + 1); }

bool seemsLit(ViewLight light, ivec2 pixel, bool sun) {
  float depth = depthAt(pixel);
  if (depth == 0.0) return false;
  ShadingPoint point = shadingPointAt(pixel, receiverAt(pixel, depth));
  LightSample incident = sampleAt(light, point, sun);
  return mayLight(light, incident, point) && verdictOn(light, incident, point, true, sun).kind == kLit;
}

// A ray whose margin holds those of all the tile's pixels.
TracedRay beamOf(uvec2 tile, ViewLight light, bool sun) {
  uint word = numberOfTile(tile) * kTileBitWords + kTileSpanWord;
  float near = uintBitsToFloat(tileBits[word]), far = uintBitsToFloat(tileBits[word + 1]);
  vec2 middle = (vec2(tile) + 0.5) * kTileSize;
  vec3 nearest = relativePosition(middle, near), farthest = relativePosition(middle, far);
  return rayToLight(light, 0.5 * (nearest + farthest), 0.5 * distance(nearest, farthest) + kTileSize * pixelFootprint(far), sun);
}

void main() {
  if (queuedPlace() >= min(queues.tileLights.count, queuedLights.length())) return;
  uint bit = queuedLights[queuedPlace()], place = bit % (32 * kTileBitWords);
  uvec2 tile = tileOfNumber(bit / (32 * kTileBitWords));
  bool sun = kHasSuns && place >= 32 * kSunWitnessWord;
  uint slot = sun ? place % 32 : lightIn(LightList(tileListStart(tile) + 1, 0), place);
  ViewLight light = viewLightAt(slot);
  if (!castsShadow(light)) return;

  bool buried;
  uint tried = 0;
  do {
    ivec2 pixel;
    bool found;
    do {
      pixel = ivec2(tile * kTileSize) + samplePixel(tried);
      found = seemsLit(light, pixel, sun);
    } while (++tried < 16 && !found);
    if (!found) return;

    uvec4 texel = texelFetch(gbufferA, pixel, 0);
    Receiver receiver = unpackReceiver(pixel, depthAt(pixel), texel);
    vec3 air = airBefore(pixel, receiver, instanceOf(texel));
    float footprint = pixelFootprint(receiver.distance);
    if (!seesLight(light, ShadowPath(air, vec3(0), kHuge, footprint, 0, 1), sun)) return;
    buried = mayBeBuried(pixel) && isBuried(air, footprint);
  } while (buried && tried < 16);
  if (buried) return;
  if (!mayBeTinted(beamOf(tile, light, sun))) atomicOr(tileBits[bit / 32], 1u << (bit % 32));
  lightsReached[slot] = kLightReached | kLightWitnessed;
}
