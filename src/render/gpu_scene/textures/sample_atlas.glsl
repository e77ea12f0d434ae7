// sampleTexture for devices with no descriptor indexing. The device filters within a tile; this wraps and chooses mip
// levels as the Vulkan specification has a sampler do it.
layout(set = kTextureSet, binding = kSheetLinear) uniform sampler2DArray linearSheet;
layout(set = kTextureSet, binding = kSheetSrgb) uniform sampler2DArray srgbSheet;
layout(set = kTextureSet, binding = kSheetLinearBc1) uniform sampler2DArray linearBc1Sheet;
layout(set = kTextureSet, binding = kSheetSrgbBc1) uniform sampler2DArray srgbBc1Sheet;
layout(set = kTextureSet, binding = kSheetLinearBc3) uniform sampler2DArray linearBc3Sheet;
layout(set = kTextureSet, binding = kSheetSrgbBc3) uniform sampler2DArray srgbBc3Sheet;

// `point` is in texels, from the centre of the tile's first.
vec3 placeInSheet(uint tile, vec2 point, uint rowTiles, uint pitch) {
  uint row = tile / rowTiles;
  return vec3((vec2(tile % rowTiles, row % rowTiles) * pitch + point + 0.5) / kAtlasLayerTexels, row / rowTiles);
}

// `tile` has its format in its top bits.
vec4 sampleTile(uint tile, bool srgb, vec2 point) {
  uint sheet = 2 * (tile >> kSheetShift), number = tile & ((1u << kSheetShift) - 1);
  if (sheet < kSheetLinearBc1) {
    vec3 place = placeInSheet(number, point, kTexelRowTiles, kTexelTilePitch);
    return srgb ? textureLod(srgbSheet, place, 0.0) : textureLod(linearSheet, place, 0.0);
  }
  vec3 place = placeInSheet(number, point, kBlockRowTiles, kBlockTilePitch);
  if (sheet < kSheetLinearBc3) return srgb ? textureLod(srgbBc1Sheet, place, 0.0) : textureLod(linearBc1Sheet, place, 0.0);
  return srgb ? textureLod(srgbBc3Sheet, place, 0.0) : textureLod(linearBc3Sheet, place, 0.0);
}

struct AtlasLevel {
  uint firstTile;
  uvec2 size;
};

uvec2 tilesOf(AtlasLevel level) { return (level.size + kAtlasTileTexels - 1) / kAtlasTileTexels; }

AtlasLevel nextLevel(AtlasLevel level) {
  return AtlasLevel(level.firstTile + tilesOf(level).x * tilesOf(level).y, max(level.size / 2, 1));
}

// It has no loop: with one, on Mesa 22.3, a cached shadow page of alpha-tested casters differs from a fresh one.
AtlasLevel levelOf(AtlasLevel first, uint number) {
  const uint kLargeLevels = 12;  // Later ones fit a tile.
  uvec4 tiles = uvec4(0);
  [[unroll]] for (uint start = 0; start < kLargeLevels; start += 4) {
    uvec4 levels = start + uvec4(0, 1, 2, 3);
    uvec4 columns = (max(first.size.xxxx >> levels, 1) + kAtlasTileTexels - 1) / kAtlasTileTexels;
    uvec4 rows = (max(first.size.yyyy >> levels, 1) + kAtlasTileTexels - 1) / kAtlasTileTexels;
    tiles += mix(uvec4(0), columns * rows, lessThan(levels, uvec4(number)));
  }
  uint before = tiles.x + tiles.y + tiles.z + tiles.w + number - min(number, kLargeLevels);
  return AtlasLevel(first.firstTile + before, max(first.size >> number, 1));
}

// `uv` has been wrapped, and is from 0 to 1.
vec4 sampleAtlasLevel(AtlasLevel level, bool srgb, vec2 uv, bvec2 repeats, bool nearest) {
  vec2 size = vec2(level.size), point = nearest ? min(floor(uv * size), size - 1.0) : uv * size - 0.5;
  point = mix(clamp(point, vec2(0), size - 1.0), mix(point, point + size, lessThan(point, vec2(0))), repeats);
  uvec2 tile = min(uvec2(point), level.size - 1) / kAtlasTileTexels;
  return sampleTile(level.firstTile + tile.y * tilesOf(level).x + tile.x, srgb, point - vec2(tile * kAtlasTileTexels));
}

vec4 sampleTexture(uvec2 handle, bool srgb, vec2 uv, vec2 uvPerX, vec2 uvPerY) {
  if (handle.x == kNone) return vec4(1);
  uint bits = samplerOf(handle);
  AtlasLevel level = AtlasLevel(placeOf(handle), sizeOf(handle));
  vec2 spans = vec2(length(uvPerX * vec2(level.size)), length(uvPerY * vec2(level.size)));
  float major = max(spans.x, spans.y), minor = max(min(spans.x, spans.y), 1.0);
  int taps = (bits & kSamplerAnisotropic) != 0 ? clamp(int(ceil(major / minor - 0.1)), 1, int(kMaxAnisotropy)) : 1;

  float lod = log2(max(major / taps, 1.0));
  bool nearest = (bits & (lod > 0.0 ? kSamplerMinifiesNearest : kSamplerMagnifiesNearest)) != 0;
  int lastLevel = (bits & kSamplerHasMips) != 0 ? findMSB(max(level.size.x, level.size.y)) : 0;
  lod = min((bits & kSamplerTakesNearestMip) != 0 ? round(lod) : lod, float(lastLevel));
  level = levelOf(level, clamp(int(lod), 0, lastLevel));

  uvec2 wraps = (uvec2(bits) >> uvec2(kSamplerWrapUShift, kSamplerWrapVShift)) & 3u;
  bvec2 repeats = equal(wraps, uvec2(kWrapRepeat)), mirrors = equal(wraps, uvec2(kWrapMirror));
  vec2 stride = taps == 1 ? vec2(0) : (spans.x > spans.y ? uvPerX : uvPerY) / taps;
  vec4 sum = vec4(0);
  int tap = 0;
  do {
    vec2 at = uv + stride * (tap - 0.5 * (taps - 1));
    at = mix(mix(clamp(at, 0.0, 1.0), 1.0 - abs(mod(at, 2.0) - 1.0), mirrors), fract(at), repeats);
    sum += mix(sampleAtlasLevel(level, srgb, at, repeats, nearest), sampleAtlasLevel(nextLevel(level), srgb, at, repeats, nearest), fract(lod));
  } while (++tap < taps);
  return unpackedTexel(handle, srgb, sum / taps);
}
