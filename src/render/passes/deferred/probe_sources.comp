#version 460
// samples textures
// A thread for each light of each tile: for one that has a size, traces from a few pixels to points around its rim, and
// notes if they all agree. Such a tile is unlikely to be in its penumbra.
#include "render/lights/outline.glsl"
#include "render/passes/deferred/tile_light.glsl"
#include "render/shading/trace_part.glsl"

void main() {
  const uint kProbes = 6;
  TileLight own = queuedTileLight();
  if (own.slot == kNone) return;
  ViewLight light = viewLightAt(own.slot);
  if (!hasSize(light) || !castsShadow(light)) return;
  uint tried = 0, clear = 0, blocked = 0;
  do {
    ivec2 pixel = ivec2(own.tile * kTileSize) + samplePixel(tried);
    float depth = depthAt(pixel);
    if (depth == 0.0) continue;
    ShadingPoint point = tracedPointAt(pixel, receiverAt(pixel, depth));
    if (!mayLight(light, sampleAt(light, point, own.sun), point)) continue;
    // Successive probes go to opposite sides of the rim.
    Outline outline = outlineOf(light, point.position);
    float angle = 0.5 + kPi * ((clear + blocked) % 2 + 2.0 * ((clear + blocked) / 2) / kProbes);
    vec2 rim = vec2(cos(angle), sin(angle));
    vec3 toSource = outline.center + outline.axes * (outline.round ? rim : rim / max(abs(rim.x), abs(rim.y)));
    vec3 share = tracePart(light, toSource, point, kHuge, own.sun);
    clear += share != vec3(0) ? 1 : 0;
    blocked += share != vec3(1) ? 1 : 0;
    // A point that may be behind a simplified wall cannot be a witness.
    if (share != vec3(0) && !point.mayBeBuried) lightsReached[own.slot] = kLightReached | kLightWitnessed;
  } while (++tried < kSamplePixels && clear + blocked < kProbes && min(clear, blocked) == 0);
  if (clear == kProbes || blocked == kProbes) atomicOr(tileBits[own.bit / 32 + (clear > 0 ? kClearWords : kBlockedWords)], 1u << (own.bit % 32));
}
