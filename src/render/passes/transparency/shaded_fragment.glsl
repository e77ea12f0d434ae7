// The lists of fragments, for any pass that reads them by pixel.
#ifndef SCONCE_SHADED_FRAGMENT_GLSL
#define SCONCE_SHADED_FRAGMENT_GLSL

#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/transparency/transparency_types.h"

// A fragment once it is lit.
struct ShadedFragment {
  vec3 own;       // Nits that it reflects and emits.
  vec3 through;   // The share of what is behind that it lets pass.
  vec2 shift;     // Pixels from itself to where it looks.
  float blur;     // A radius in pixels.
  float spread;   // By what share the shift is larger for blue and smaller for red.
  float unlit;    // How much of `own` is to be shown whatever the exposure.
  uint instance;
};

// Whole tiles have room, so a thread beyond the picture's edge finds an empty list.
uint headIndex(ivec2 pixel) { return pixel.y * frame.tiles.x * kTileSize + pixel.x; }

// Ten bits a channel, spaced by a smoothstep: finely for dark glass, and for thin smoke, whose errors add up over its
// layers.
uint packThrough(vec3 through) {
  uvec3 steps = uvec3((0.5 - sin(asin(1.0 - 2.0 * clamp(through, 0.0, 1.0)) / 3.0)) * 1023.0 + 0.5);
  return steps.r | (steps.g << 10) | (steps.b << 20);
}
vec3 unpackThrough(uint bits) {
  uvec3 steps = (uvec3(bits) >> uvec3(0, 10, 20)) & 1023u;
  return mix(smoothstep(0.0, 1023.0, vec3(steps)), vec3(1), equal(steps, uvec3(1023)));
}

// Radiance keeps a float's range and 13 bits of its precision.
void packShaded(ShadedFragment layer, out uvec4 first, out uvec2 second) {
  uvec3 own = ((floatBitsToUint(clamp(layer.own, 0.0, kHuge)) + 512) >> 10) & 0x1FFFFFu;
  first = uvec4(own.r | (own.b << 21), own.g | ((own.b >> 11) << 21), packThrough(layer.through), layer.instance | packTopByte(layer.unlit));
  second = uvec2(packHalf2x16(clamp(layer.shift, -3e4, 3e4)), packHalf2x16(vec2(layer.blur, layer.spread)));
}

uint shadedInstance(uvec4 first) { return first.w & (kMaxInstances - 1); }

ShadedFragment unpackShaded(TransparentFragment fragment) {
  uvec4 first = fragment.first;
  uvec3 own = uvec3(first.xy & 0x1FFFFFu, (first.x >> 21) | ((first.y >> 21) << 11));
  vec2 blurAndSpread = unpackHalf2x16(fragment.second.y);
  return ShadedFragment(uintBitsToFloat(own << 10), unpackThrough(first.z), unpackHalf2x16(fragment.second.x), blurAndSpread.x,
                        blurAndSpread.y, unpackTopByte(first.w), shadedInstance(first));
}

#endif
