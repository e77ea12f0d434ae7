// Reads a masked material's alpha from a buffer, since a shader that draws all materials cannot bind their textures.
#include "render/gpu_scene/scene.glsl"

READS(kSlotAlphaMaps, uint alphaMaps[]);

struct AlphaLevel {
  uint firstByte;  // kNone: there is no texture.
  ivec2 size;
  uint sampling;
};

// The mip level for a footprint in texture coordinates.
AlphaLevel alphaLevelOf(uint material, vec2 footprint) {
  if (materials[material].alphaMap == kNone) return AlphaLevel(kNone, ivec2(1), 0);
  AlphaLevel level = AlphaLevel(4 * materials[material].alphaMap, ivec2(materials[material].alphaMapSize),
                                materials[material].alphaMapSampling);
  // Sharper than the footprint asks: a blurred mask loses thin leaves and bars.
  while (max(footprint.x * level.size.x, footprint.y * level.size.y) > 3.0 && level.size != ivec2(1)) {
    level.firstByte += level.size.x * level.size.y;
    level.size = max(level.size / 2, 1);
  }
  return level;
}

int wrapped(float texel, int size, uint wrap) {
  const uint kRepeat = 0, kMirror = 2;
  float repeated = mod(texel + 0.5, float(size)), mirrored = size - abs(mod(texel + 0.5, 2.0 * size) - size);
  return clamp(int(wrap == kRepeat ? repeated : wrap == kMirror ? mirrored : texel), 0, size - 1);
}

float alphaAt(AlphaLevel level, vec2 uv) {
  if (level.firstByte == kNone) return 1.0;
  vec2 point = uv * vec2(level.size) - 0.5, corner = floor(point), blend = point - corner;
  if ((level.sampling >> 4) != 0) blend = round(blend);
  vec4 alphas;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    uint place = level.firstByte + wrapped(corner.x + i % 2, level.size.x, level.sampling & 3u) +
                 wrapped(corner.y + i / 2, level.size.y, level.sampling >> 2 & 3u) * level.size.x;
    alphas[i] = float(alphaMaps[place / 4] >> 8 * (place % 4) & 255u);
  }
  return mix(mix(alphas.x, alphas.y, blend.x), mix(alphas.z, alphas.w, blend.x), blend.y) / 255.0;
}
