// What the passes over transparent tiles share. The includer declares `transparencyWork`.
#include "render/passes/gbuffer/gbuffer.glsl"

READS(kBindingTransparentTiles, uint transparentTiles[]);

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

// The workgroup's tile; false for the spare ones of the last row.
bool findTile(out uvec2 tile) {
  uint place = gl_WorkGroupID.y * kTransparentTileColumns + gl_WorkGroupID.x;
  uint number = place < transparencyWork.tileCount ? transparentTiles[place] : 0;
  tile = uvec2(number % frame.tiles.x, number / frame.tiles.x);
  return place < transparencyWork.tileCount;
}

ivec2 pixelIn(uvec2 tile) { return ivec2(tile * kTileSize + compactOrder(gl_LocalInvocationIndex)); }

// Whole tiles have room, so a thread beyond the picture's edge finds an empty list.
uint headIndex(ivec2 pixel) { return pixel.y * frame.tiles.x * kTileSize + pixel.x; }

// Radiance keeps a float's range and 13 bits of its precision.
void packShaded(ShadedFragment layer, out uvec4 first, out uvec2 second) {
  uvec3 own = ((floatBitsToUint(clamp(layer.own, 0.0, kHuge)) + 512) >> 10) & 0x1FFFFFu;
  first = uvec4(own.r | (own.b << 21), own.g | ((own.b >> 11) << 21), packColor30(layer.through), layer.instance | packTopByte(layer.unlit));
  second = uvec2(packHalf2x16(clamp(layer.shift, -3e4, 3e4)), packHalf2x16(vec2(layer.blur, layer.spread)));
}

uint shadedInstance(uvec4 first) { return first.w & (kMaxInstances - 1); }

ShadedFragment unpackShaded(TransparentFragment fragment) {
  uvec4 first = fragment.first;
  uvec3 own = uvec3(first.xy & 0x1FFFFFu, (first.x >> 21) | ((first.y >> 21) << 11));
  vec2 blurAndSpread = unpackHalf2x16(fragment.second.y);
  return ShadedFragment(uintBitsToFloat(own << 10), unpackColor30(first.z), unpackHalf2x16(fragment.second.x), blurAndSpread.x,
                        blurAndSpread.y, unpackTopByte(first.w), shadedInstance(first));
}
