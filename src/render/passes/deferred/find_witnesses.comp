#version 460
// samples textures
// A thread for each light of each tile: looks among 16 of the tile's pixels for one that the pages call lit, and traces
// a witness ray from there to the light. A light that may be tinted on its way gets no witness, so that every pixel
// traces it.
#include "render/passes/deferred/tile_light.glsl"
#include "render/shading/point_verdict.glsl"
#include "render/shadows/shadow_ray.glsl"

bool seemsLit(ViewLight light, ivec2 pixel, bool sun) {
  float depth = depthAt(pixel);
  if (depth == 0.0) return false;
  ShadingPoint point = shadingPointAt(pixel, receiverAt(pixel, depth));
  LightSample incident = sampleAt(light, point, sun);
  return mayLight(light, incident, point) && verdictOn(light, incident, point, true, sun).kind == kLit;
}

// kSamplePixels if there is none.
uint firstLitSample(uvec2 tile, uint number, ViewLight light, bool sun) {
  do {
    if (seemsLit(light, ivec2(tile * kTileSize) + samplePixel(number), sun)) break;
  } while (++number < kSamplePixels);
  return number;
}

// A ray whose margin holds those of all the tile's pixels that the light can reach.
TracedRay beamOf(uvec2 tile, ViewLight light, bool sun) {
  uint word = numberOfTile(tile) * kTileBitWords + kTileSpanWord;
  float near = uintBitsToFloat(tileBits[word]), far = uintBitsToFloat(tileBits[word + 1]);
  if (!sun) {
    float distance = dot(light.bounds.xyz, frame.forward);
    near = max(near, distance - light.bounds.w);
    far = min(far, distance + light.bounds.w);
  }
  vec2 middle = (vec2(tile) + 0.5) * kTileSize;
  vec3 nearest = relativePosition(middle, near), farthest = relativePosition(middle, far);
  return rayToLight(light, 0.5 * (nearest + farthest), 0.5 * distance(nearest, farthest) + kTileSize * pixelFootprint(far) + (sun ? 0.0 : light.sourceRadius), sun);
}

void main() {
  TileLight own = queuedTileLight();
  if (own.slot == kNone) return;
  uvec2 tile = own.tile;
  bool sun = own.sun;
  ViewLight light = viewLightAt(own.slot);
  if (!castsShadow(light)) return;

  for (uint first = 0;;) {
    uint lit = firstLitSample(tile, first, light, sun);
    if (lit == kSamplePixels) return;
    ivec2 pixel = ivec2(tile * kTileSize) + samplePixel(lit);
    uvec4 texel = texelFetch(gbufferA, pixel, 0);
    Receiver receiver = unpackReceiver(pixel, depthAt(pixel), texel);
    vec3 air = airBefore(pixel, receiver, instanceOf(texel));
    float footprint = pixelFootprint(receiver.distance);
    if (!seesLight(light, ShadowPath(air, vec3(0), kHuge, footprint), sun)) return;
    if (!mayBeBuried(pixel) || !isBuried(air, footprint)) break;
    if ((first = lit + 1) == kSamplePixels) return;
  }
  if (!mayBeTinted(beamOf(tile, light, sun))) atomicOr(tileBits[own.bit / 32], 1u << (own.bit % 32));
  lightsReached[own.slot] = kLightReached | kLightWitnessed;
}
