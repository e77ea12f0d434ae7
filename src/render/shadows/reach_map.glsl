// Whether a light may get to a point at all. It needs the ReachMaps, which a shader that changes them declares itself.
#ifndef SCONCE_REACH_MAP_GLSL
#define SCONCE_REACH_MAP_GLSL

#include "render/common/features.glsl"
#include "render/common/software.glsl"
#include "render/shadows/reach_cells.glsl"

#ifdef WRITES_REACH_MAPS
WRITES(kBindingReachMaps, uint reachMaps[]);
uint reachWord(uint word) { return reachMaps[word]; }
#else
READS(kBindingReachMaps, uint reachMaps[]);
FETCHES(kBindingReachMaps, reachTexels);
uint reachWord(uint word) { return kSoftware ? fetchWord(reachTexels, word) : reachMaps[word]; }
#endif

// For a sphere that is small enough for kReachCellSlack. `light` is the scene's, and has a map.
bool reachesSphere(uint light, vec3 fromLight, float radius) {
  ivec3 cell = reachCellOf(fromLight);
  precise float squareDistance = radius == 0.0 ? dot(fromLight, fromLight) : square(max(length(fromLight) - radius, 0.0));
  return packReachSquared(squareDistance) <= ((reachWord(reachWordOf(light, cell)) >> reachShiftOf(cell)) & 0xFFu);
}

// Metres.
float longestReach(uint light) {
  uint reach = reachWord(light * kReachMapWords + kLongestReachWord);
  return reach == 255 ? kHuge : sqrt(uintBitsToFloat((reach + 1 + 4 * (127 - 24)) << 21));
}

bool hasReachMap(ViewLight light) { return kHasCrowds && kHasShadows && (light.flags & kLightHasReachMap) != 0; }

bool withinReach(ViewLight light, vec3 fromLight) { return !hasReachMap(light) || reachesSphere(light.index, fromLight, 0.0); }

#ifdef WRITES_REACH_MAPS
// Extends the map to a point that the light reaches through a gap that the map's rays missed.
void widenReach(uint light, vec3 fromLight) {
  ivec3 middle = reachCellOf(fromLight);
  uint reach = packReachSquared(4.0 * dot(fromLight, fromLight));
  atomicMax(reachMaps[light * kReachMapWords + kLongestReachWord], reach);
  for (int i = 0; i < 9; ++i) {
    ivec3 cell = ivec3(clamp(middle.xy + ivec2(i % 3, i / 3) - 1, 0, kReachCells - 1), middle.z);
    uint word = reachWordOf(light, cell), shift = reachShiftOf(cell), seen = reachMaps[word];
    while (((seen >> shift) & 0xFFu) < reach) seen = atomicCompSwap(reachMaps[word], seen, (seen & ~(0xFFu << shift)) | (reach << shift));
  }
}
#endif

#endif
