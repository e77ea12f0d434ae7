// Which page a point needs.
#ifndef SCONCE_PAGE_ADDRESS_GLSL
#define SCONCE_PAGE_ADDRESS_GLSL

#include "render/shadows/page_space.glsl"
#include "render/common/features.glsl"
#include "render/common/frame.glsl"

struct PageSpot {
  PageAddress page;
  vec2 within;  // From 0 to 1 across the payload.
  vec3 point;   // In the space of the face or clipmap level, in metres.
};

// Rays resolve the edges of shadows, so the resolution only decides how thin a caster may be, and how many rays are
// traced.
const float kMaxPixelsPerTexel = 2.0, kMaxPixelsPerSunTexel = 1.2;

// A clipmap level is a grid of pages that is fixed in the world, of which the 64 x 64 around the eye can be addressed.
const int kSunReach = 32;

vec3 eyeInSunSpace(ViewLight light) {
  precise vec3 eye = -light.position * sunBasis(light.cone);
  return eye;
}

ivec2 sunGridCorner(vec3 eye, int level) { return ivec2(floor(eye.xy * powerOfTwo(level) / kPagePayload)) - kSunReach; }
int sunWindow(vec3 eye, int level) { return int(floor(eye.z * powerOfTwo(level) / kSunWindowStride)); }
int coarsestLevel(bool sun) { return sun ? -frame.sunTopExponent : 0; }
int floorLog2(float x) { return (floatBitsToInt(x) >> 23) - 127; }

PageSpot spotAt(ViewLight light, vec3 fromLight, int level, bool sun) {
  PageSpot spot;
  precise vec2 grid;
  if (sun) {
    precise vec3 point = fromLight * sunBasis(light.cone);
    spot.point = point;
    spot.page.face = sunWindow(eyeInSunSpace(light), level);
    grid = point.xy * (powerOfTwo(level) / kPagePayload);
  } else {
    spot.page.face = faceOf(fromLight);
    spot.point = toFace(fromLight, spot.page.face);
    spot.point.z = max(spot.point.z, 1e-9);
    grid = clamp(spot.point.xy * (0.5 / spot.point.z) + 0.5, 0.0, 0.9999999) * powerOfTwo(level);
  }
  spot.page.level = level;
  spot.page.cell = ivec2(floor(grid));
  spot.within = fract(grid);
  return spot;
}

// 0 if the light casts no shadow.
float shadowDetailOf(ViewLight light) { return kHasShadows ? frame.shadowDetail * light.shadowPriority : 0.0; }

// The coarsest page whose texels are fine enough for a pixel's footprint, in metres.
PageSpot wantedSpot(ViewLight light, vec3 fromLight, float footprint, bool sun) {
  precise float texel = footprint * (sun ? kMaxPixelsPerSunTexel : kMaxPixelsPerTexel) / shadowDetailOf(light);
  int level;
  if (sun) {
    // Texels must also be large enough for the point to be on the grid, and for floats to tell them apart.
    precise float fromEye = largest(abs((fromLight + light.position) * sunBasis(light.cone)));
    precise float least = max(fromEye / ((kSunReach - 2) * kPagePayload), largest(abs(fromLight)) * exp2(-18.0));
    level = -floorLog2(max(texel, 2.0 * least));
    level = clamp(level, coarsestLevel(true), coarsestLevel(true) + kSunClipmapLevels - 1);
  } else {
    // Towards the end of its range a light has faded so far that a coarser shadow cannot be told from a fine one.
    precise float faded = dot(fromLight, fromLight) / (light.shadowRange * light.shadowRange);
    precise float pages = largest(abs(fromLight)) * (2.0 / kPagePayload) / (texel * (1.0 + faded));
    level = clamp(floorLog2(pages) + 1, 0, kFinestCubeLevel);
  }
  return spotAt(light, fromLight, level, sun);
}

// A page that is both wide and deep may hold half a level, and keep one workgroup busy for milliseconds. Among a crowd
// of lights, whose ranges do not bound that, such pages are kept shallow, and the few pixels beyond trace rays.
bool staysShallow(ViewLight light, int level) {
  const int kNarrowLevel = 4;
  return kHasCrowds && frame.crowded != 0 && level < kNarrowLevel;
}
bool hasCubePage(ViewLight light, PageSpot spot) { return !staysShallow(light, spot.page.level) || spot.point.z < kAlwaysDrawnDepth; }

// In a crowd, a page that would be drawn anew in every frame is left to rays if few pixels want it.
bool weighsPages() { return kHasCrowds && frame.crowded != 0; }

// A point beyond even the coarsest level has no page.
bool isOnSunGrid(ViewLight light, PageAddress page) {
  return all(lessThan(uvec2(page.cell - sunGridCorner(eyeInSunSpace(light), page.level)), uvec2(2 * kSunReach)));
}

// Whether the level's texels are fine enough for the footprint. Under a long lens, or far along an orthographic one, no
// level that reaches the point is.
bool sunTexelFollows(ViewLight light, int level, float footprint) {
  return powerOfTwo(-level) * shadowDetailOf(light) <= 3.0 * footprint;
}

// The page that replaces a wanted one at an LOD bias of `halvings`. It is found from the
// cell alone, so that rounding cannot make two passes disagree.
PageAddress coarserPage(ViewLight light, PageAddress page, uint halvings, bool sun) {
  if (!sun && halvings == kPackedLodBias) return PageAddress(ivec2(0), 0, kPackedFace);
  int level = max(page.level - int(halvings), coarsestLevel(sun));
  return PageAddress(page.cell >> (page.level - level), level, sun ? sunWindow(eyeInSunSpace(light), level) : page.face);
}

#endif
