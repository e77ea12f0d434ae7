// Writes a pixel's emitted and directly lit radiance, in nits. Alpha is 1 where the colour is to be shown as it is,
// whatever the exposure. The includer declares `tileBits`, and defines `settle`.
#include "render/common/radiance_image.glsl"
#include "render/material/brdf.glsl"
#include "render/passes/deferred/faint_regions.glsl"
#include "render/shading/direct_light.glsl"

layout(constant_id = 1) const uint kLighting = 0;
layout(binding = kBindingRadiance, rg32ui) uniform writeonly uimage2D radianceImage;

Brdf brdf;
ivec2 pixel;
uint firstTileWord;

vec3 scatter(vec3 towardsLight) { return evaluateBrdf(brdf, towardsLight); }

// The slow twin has no witnesses, so it traces every point that the pages show lit.
bool hasWitness(uint slot, uint place, bool sun) {
  if (kLighting == kLightingReference || (sun ? slot >= 32 : place >= kTileListWords)) return false;
  uint bit = sun ? 32 * kSunWitnessWord + slot : place;
  return ((tileBits[firstTileWord + bit / 32] >> (bit % 32)) & 1u) != 0;
}

void shadePixel(uvec2 tile, uint thread) {
  pixel = ivec2(tile * kTileSize + compactOrder(thread));
  firstTileWord = numberOfTile(tile) * kTileBitWords;
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  float depth = texelFetch(depthImage, pixel, 0).x;
  vec4 radiance = vec4(0);
  if (depth > 0.0) {
    Receiver receiver = receiverAt(pixel, depth);
    SurfacePoint surface = surfaceAt(pixel);
    radiance = vec4(surface.color, 1);
    if (!surface.unlit) {
      useLayersOf(receiver.instance);
      brdf = brdfAt(pixel, receiver, surface);
      ShadingPoint point = tracedPointAt(pixel, receiver);
      point.deferred = true;
      radiance = vec4(min(surface.emissive * shareThroughCoat(brdf) + directLight(point, tile, kLighting), kHuge), 0);
    }
  }
  storeRadiance(radianceImage, pixel, radiance);
}
