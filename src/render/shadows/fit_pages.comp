#version 460
// Chooses each marked light's LOD bias so that the frame's pages fit the atlas.
//
// The budget level rises in steps of a quarter of an LOD, and lights get a bias in the order of their rank: far and
// unimportant ones first. Both the level and the ranks have hysteresis.
#include "render/lights/scene_lights.glsl"
#include "render/shadows/request_page.glsl"

layout(local_size_x = 256) in;
PUSH(AtlasShape);
WRITES(kBindingBudgetLevel, uint budgetLevel);
WRITES(kBindingCounters, Counters counters);

const uint kMaxBudgetLevel = 32;
// This many pages of the coarsest clipmap level, along each side and around the eye, cover the scene.
const int kLastResortSunPages = 5;

shared uint pagesAtLevel[kMaxBudgetLevel + 1];
shared uint chosen, pagesWithRoom;

bool isSun(uint light) { return (lights[light].flags & kLightDirectional) != 0; }

void updateRank(ViewLight light) {
  float remoteness = isSun(light) ? 0.0 : length(light.position) / light.shadowRange;
  float rank = clamp(3.0 * log2(1.0 + remoteness) - log2(frame.shadowDetail * light.shadowPriority), 0.0, 7.0);
  if (abs(rank - lightShadows[light.index].rank) > 0.4) lightShadows[light.index].rank = rank;
}

uint lodBiasAt(uint level, uint light, bool sun) {
  if (lightShadows[light].overflowed != 0 && !sun) return kPackedLodBias;
  int rank = int(lightShadows[light].rank + 0.5);
  return level == 0 ? 0 : clamp((int(level) + rank - 4) / 4, 0, int(kPackedLodBias));
}

uint pagesNeeded(uint lodBias, uint light, bool sun) {
  if (!sun && lodBias == kPackedLodBias) return 1;
  uint lastResort = sun && lightShadows[light].overflowed != 0 ? kLastResortSunPages * kLastResortSunPages : 0;
  return lightShadows[light].pageCounts[lodBias] + lastResort;
}

uint chooseBudgetLevel() {
  uint roomy = 0;
  while (roomy < kMaxBudgetLevel && pagesAtLevel[roomy] > push.pageCount * 0.85) ++roomy;
  if (pagesAtLevel[budgetLevel] > push.pageCount) return roomy;
  uint easy = roomy;
  while (easy < budgetLevel && pagesAtLevel[easy] > push.pageCount * 0.75) ++easy;
  return min(easy, budgetLevel);
}

// With more lights than pages, those lowest in the scene's order keep theirs, so that the loss does not flicker.
// Every thread calls it.
uint findLastWithRoom(uint count) {
  uint last = 0;
  for (uint bit = kMaxLights / 2; bit != 0; bit >>= 1) {
    uint before = pagesWithRoom;
    barrier();
    for (uint place = gl_LocalInvocationIndex; place < count; place += 256) {
      uint light = markedLights[place];
      if (isSun(light) || light <= (last | bit)) atomicAdd(pagesWithRoom, pagesNeeded(kPackedLodBias, light, isSun(light)));
    }
    barrier();
    if (pagesWithRoom - before <= push.pageCount) last |= bit;
  }
  return last;
}

// Requests a light's fallback pages: its packed cube, or the coarsest clipmap level around the eye.
void requestLastResort(ViewLight light, uint lodBias, bool sun) {
  int level = coarsestLevel(true), side = sun ? kLastResortSunPages : 1;
  vec3 eye = eyeInSunSpace(light);
  for (int i = 0; i < side * side; ++i) {
    ivec2 cell = sunGridCorner(eye, level) + kSunReach + ivec2(i % side, i / side) - side / 2;
    PageAddress page = sun ? PageAddress(cell, level, sunWindow(eye, level)) : PageAddress(ivec2(0), 0, kPackedFace);
    bool added;
    uint entry = insertKey(keyOf(light.index, page, sun), kNone, added);
    if (entry != kNone) pageTable[entry].value |= 1u << lodBias;
  }
}

void fit(uint light, uint lastWithRoom) {
  bool sun = isSun(light);
  uint lodBias = sun || light <= lastWithRoom ? lodBiasAt(chosen, light, sun) : kNoRoom;
  if (sun ? lightShadows[light].overflowed != 0 : lodBias == kPackedLodBias) requestLastResort(sceneLight(light), lodBias, sun);
  float depths[7];
  depths[kPackedFace] = 0.0;
  [[unroll]] for (int face = 0; face < kPackedFace; ++face) {
    depths[face] = sun ? kHuge : uintBitsToFloat(lightShadows[light].farthestMarked[face]);
    depths[kPackedFace] = max(depths[kPackedFace], depths[face]);
  }
  bool moving = lightShadows[light].fittedInFrame != 0 && lightShadows[light].version != lights[light].shadowVersion;
  lightShadows[light] = LightShadow(0, 0, uint[](0, 0, 0, 0, 0, 0, 0, 0), uint[](0, 0, 0, 0, 0, 0), lightShadows[light].rank, frame.number,
                                    lodBias, 0, 0, depths, lights[light].shadowVersion, uint(moving));
  if (lodBias == kNoRoom) {
    atomicAdd(counters.lightsOverShadowBudget, 1);
  } else {
    atomicAdd(counters.lightsShadowed, 1);
    atomicAdd(counters.shadowLodBiasSum, lodBias);
  }
}

void main() {
  uint thread = gl_LocalInvocationIndex, count = work.lightCount;
  bool roomy = budgetLevel == 0 && work.requestCount <= min(push.pageCount, requestLimit(false, false) - 1);
  if (thread <= kMaxBudgetLevel) pagesAtLevel[thread] = 0;
  barrier();
  for (uint place = thread; place < (roomy ? 0 : count); place += 256) {
    ViewLight light = sceneLight(markedLights[place]);
    updateRank(light);
    for (uint level = 0; level <= kMaxBudgetLevel; ++level) {
      atomicAdd(pagesAtLevel[level], pagesNeeded(lodBiasAt(level, light.index, isSun(light)), light.index, isSun(light)));
    }
  }
  barrier();
  if (thread == 0) {
    chosen = chooseBudgetLevel();
    pagesWithRoom = 0;
    work.jobGroups[0] = kJobColumns;
    work.jobGroups[2] = 1;
  }
  barrier();
  if (thread == 0) budgetLevel = chosen;

  uint lastWithRoom = kNone;
  if (pagesAtLevel[chosen] > push.pageCount) lastWithRoom = findLastWithRoom(count);
  for (uint place = thread; place < count; place += 256) fit(markedLights[place], lastWithRoom);
}
