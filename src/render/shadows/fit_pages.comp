#version 460
// Chooses how far each light's shadow shrinks so that the frame's pages fit the atlas.
//
// One number, the pressure, rises in quarters of a halving, and lights give way in the order of their rank: far and
// unimportant ones first. Pressure and ranks both hold still until the reason to change is clear.
#include "render/lights/features.glsl"
#include "render/shadows/shadow_types.h"

layout(local_size_x = 256) in;
layout(push_constant) uniform Push { AtlasShape atlas; };
WRITES(kSlotLocal0, uint pressure);
WRITES(kSlotViewLights, ViewLight viewLights[]);
WRITES(kSlotViewLightOf, LightMemory lightMemories[]);
WRITES(kSlotLightUses, LightUse lightUses[]);
WRITES(kSlotCounters, Counters counters);

#include "render/shadows/request_page.glsl"

const uint kHighestPressure = 32;
shared uint pagesAtPressure[kHighestPressure + 1];
shared uint chosen, lightsWithRoom;

bool wantsShadow(uint slot) { return lightUses[slot].reached != 0 && viewLights[slot].shadowDetail > 0.0; }

void updateRank(uint slot) {
  ViewLight light = viewLights[slot];
  float remoteness = slot < frame.sunCount ? 0.0 : length(light.position) / light.shadowRange;
  float rank = clamp(3.0 * log2(1.0 + remoteness) - log2(light.shadowDetail), 0.0, 7.0);
  if (abs(rank - lightMemories[light.index].rank) > 0.4) lightMemories[light.index].rank = rank;
}

uint shrinkAt(uint atPressure, uint slot) {
  if (lightUses[slot].overflowed != 0 && slot >= frame.sunCount) return kPackedShrink;
  int rank = int(lightMemories[viewLights[slot].index].rank + 0.5);
  return atPressure == 0 ? 0 : clamp((int(atPressure) + rank - 4) / 4, 0, int(kPackedShrink));
}

uint choosePressure() {
  uint roomy = 0;
  while (roomy < kHighestPressure && pagesAtPressure[roomy] > atlas.pageCount * 0.85) ++roomy;
  if (pagesAtPressure[pressure] > atlas.pageCount) return roomy;
  uint easy = roomy;
  while (easy < pressure && pagesAtPressure[easy] > atlas.pageCount * 0.75) ++easy;
  return min(easy, pressure);
}

void main() {
  uint thread = gl_LocalInvocationID.x, count = frame.sunCount + counters.viewLights;
  bool roomy = pressure == 0 && work.requestCount <= min(atlas.pageCount, kMostRequests * 3 / 4 - 1);
  if (thread <= kHighestPressure) pagesAtPressure[thread] = 0;
  barrier();
  for (uint slot = thread; slot < (roomy ? 0 : min(count, kMostShadowedLights)); slot += 256) {
    if (!wantsShadow(slot)) continue;
    updateRank(slot);
    for (uint i = 0; i <= kHighestPressure; ++i) {
      uint shrink = shrinkAt(i, slot);
      bool packed = shrink == kPackedShrink && slot >= frame.sunCount;
      atomicAdd(pagesAtPressure[i], packed ? 1 : lightUses[slot].pageCounts[shrink]);
    }
  }
  barrier();
  if (thread == 0) {
    chosen = choosePressure();
    lightsWithRoom = 0;
    work.jobGroups[0] = kJobColumns;
    work.jobGroups[2] = 1;
  }
  barrier();
  if (thread == 0) pressure = chosen;

  // With more lights than pages, those lowest in the scene's order keep theirs, so that the loss does not flicker.
  uint lastWithRoom = kNone;
  if (pagesAtPressure[chosen] > atlas.pageCount) {
    lastWithRoom = 0;
    for (uint bit = 1u << 23; bit != 0; bit >>= 1) {
      uint before = lightsWithRoom;
      barrier();
      for (uint slot = thread; slot < count; slot += 256) {
        if (!wantsShadow(slot)) continue;
        if (slot < frame.sunCount) atomicAdd(lightsWithRoom, lightUses[slot].pageCounts[kPackedShrink]);
        else if (viewLights[slot].index <= (lastWithRoom | bit)) atomicAdd(lightsWithRoom, 1);
      }
      barrier();
      if (lightsWithRoom - before <= atlas.pageCount) lastWithRoom |= bit;
    }
  }

  for (uint slot = thread; slot < count; slot += 256) {
    if (!wantsShadow(slot)) continue;
    bool sun = slot < frame.sunCount;
    uint shrink = shrinkAt(chosen, slot);
    if (slot >= kMostShadowedLights || (!sun && viewLights[slot].index > lastWithRoom)) {
      viewLights[slot].shrink = kNoRoom;
      atomicAdd(counters.lightsOverShadowBudget, 1);
      continue;
    }
    viewLights[slot].shrink = shrink;
    atomicAdd(counters.lightsShadowed, 1);
    atomicAdd(counters.shadowShrinkSum, shrink);
    if (shrink == kPackedShrink && !sun) {
      bool added;
      uint entry = insertKey(keyOf(slot, PageAddress(ivec2(0), 0, kPackedFace), false), kNone, added);
      if (entry != kNone) pageTable[entry].value = 1u << kPackedShrink;
    }
  }
}
