// The 3 x 3 texels of a shadow around a point. It needs the ShadowMaps.
#ifndef SCONCE_PAGE_TAPS_GLSL
#define SCONCE_PAGE_TAPS_GLSL

#include "render/lights/light_sample.glsl"
#include "render/shadows/page_address.glsl"

layout(binding = kBindingShadowAtlas) uniform usampler2D shadowAtlas;
READS(kBindingPageTable, PageEntry pageTable[]);

#include "render/shadows/page_table.glsl"

struct ResidentPage {
  uint number;  // In the atlas; kNone if there is none.
  PageAddress address;
};

// The wanted page or, with `biased`, the one that its light's LOD bias puts in its place. If that is not resident, the
// next coarser one that is.
ResidentPage findPage(ViewLight light, PageAddress wanted, bool biased, bool sun) {
  uint halvings = 0, last = sun ? wanted.level - coarsestLevel(true) : kPackedLodBias;
  ResidentPage page = ResidentPage(kNone, wanted);
  if (!kSoftware) {
    // Nearly always the wanted page is resident, and at the first probe of the hash table.
    PageKey key = keyOf(light.index, wanted, sun);
    PageEntry first = entryAt(key.home);
    if (first.key == key.word && lodBiasOf(first) == 0 && pageOf(first) != kNone) return ResidentPage(pageOf(first), wanted);
  }
  do {
    PageAddress address = coarserPage(light, wanted, halvings, sun);
    PageEntry entry;
    findEntry(keyOf(light.index, address, sun), entry);
    uint lodBias = biased ? lodBiasOf(entry) : 0;
    if (sun) lodBias = min(lodBias, last);
    if (halvings >= lodBias && pageOf(entry) != kNone) {
      page = ResidentPage(pageOf(entry), address);
      break;
    }
    halvings = max(halvings + 1, lodBias);
  } while (halvings <= last);
  return page;
}

// All depths are reversed, as the page stores them.
struct PageTaps {
  mat3 depths;       // By column and row.
  vec2 offset;       // Of the point from the middle tap, in texels.
  float own;         // The point's depth.
  vec2 gradient;     // The slope of the receiver's plane, in depth per texel.
  float texelDepth;  // A texel's width, in units of depth.
};

// `point` is in texels from `corner`. Their sum would round it, and make the result depend on where the page is kept.
void fetchTaps(inout PageTaps taps, ivec2 corner, vec2 point, bool sun) {
  vec2 middle = floor(point);
  taps.offset = point - middle - 0.5;
  ivec2 first = corner + ivec2(middle) - 1, element = first >> 1;
  uvec2 a = texelFetch(shadowAtlas, element, 0).xy, b = texelFetch(shadowAtlas, element + ivec2(1, 0), 0).xy;
  uvec2 c = texelFetch(shadowAtlas, element + ivec2(0, 1), 0).xy, d = texelFetch(shadowAtlas, element + 1, 0).xy;
  bool oddX = (first.x & 1) != 0, oddY = (first.y & 1) != 0;
  uvec3 left = oddY ? uvec3(a.y, c) : uvec3(a, c.x), right = oddY ? uvec3(b.y, d) : uvec3(b, d.x);
  uvec3 columns[3] = {oddX ? left >> 16 : left & 0xFFFFu, oddX ? right & 0xFFFFu : left >> 16,
                      oddX ? right >> 16 : right & 0xFFFFu};
  [[unroll]] for (int i = 0; i < 9; ++i) taps.depths[i % 3][i / 3] = unpackPageDepth(columns[i % 3][i / 3], sun);
}

PageTaps tapsAt(ViewLight light, PageSpot spot, ResidentPage resident, vec3 faceNormal, bool sun) {
  PageAddress page = resident.address;
  bool packed = !sun && page.face == kPackedFace;
  int halvings = spot.page.level - page.level;
  float payload = packed ? kPackedTexels - 2 * kPageBorder : kPagePayload;
  vec2 within = (vec2(spot.page.cell & ((1 << halvings) - 1)) + spot.within) * powerOfTwo(-halvings);
  PageTaps taps;
  fetchTaps(taps, pageCorner(resident.number) + (packed ? packedFaceCorner(spot.page.face) : ivec2(0)),
            kPageBorder + within * payload, sun);
  if (sun) {
    vec3 normal = faceNormal * sunBasis(light.cone);
    taps.own = sunDepth(spot.point.z * powerOfTwo(page.level), page.face);
    taps.texelDepth = kSunStepsPerTexel;
    taps.gradient = normal.xy / min(normal.z, -1e-4) * kSunStepsPerTexel;
  } else {
    vec3 normal = toFace(faceNormal, spot.page.face);
    taps.own = cubeDepthScale(light.shadowRange) / spot.point.z;
    taps.texelDepth = taps.own * 2.0 / payload * powerOfTwo(-page.level);
    taps.gradient = normal.xy / min(dot(normal, spot.point) / spot.point.z, -1e-4) * taps.texelDepth;
  }
  return taps;
}

// How far a tap may be in front of the point's own plane and still count as that plane. Comparing with the plane, and
// not with the point, keeps it this small (Isidoro's receiver-plane depth bias).
float planeTolerance(PageTaps taps, bool sun) {
  return 0.25 * taps.texelDepth + 0.2 * length(taps.gradient) + (sun ? 0.0 : 1e-5 * taps.own);
}

#endif
