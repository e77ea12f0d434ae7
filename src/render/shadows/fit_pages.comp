#version 460
// Chooses how far each light's shadow shrinks so that the frame's pages fit the atlas.
//
// One number, the budget level, rises in quarters of a halving, and lights give way in the order of their rank: far and
// unimportant ones first. The budget level and ranks both hold still until the reason to change is clear.
#include "render/common/features.glsl"
#include "render/shadows/shadow_types.h"

layout(local_size_x = 256) in;
layout(push_constant) uniform Push { AtlasShape atlas; };
WRITES(kSlotLocal0, uint budgetLevel);
WRITES(kSlotViewLights, ViewLight viewLights[]);
WRITES(kSlotViewLightOf, LightMemory lightMemories[]);
WRITES(kSlotLightUses, LightUse lightUses[]);
WRITES(kSlotCounters, Counters counters);

#include "render/shadows/request_page.glsl"

const uint kMaxBudgetLevel = 32;
shared uint pagesAtBudgetLevel[kMaxBudgetLevel + 1];
shared uint chosen, lightsWithRoom;

bool wantsShadow(uint slot) { return lightUses[slot].reached != 0 && viewLights[slot].shadowDetail > 0.0; }

void updateRank(uint slot) {
  ViewLight light = viewLights[slot];
  float remoteness = slot < frame.sunCount ? 0.0 : length(light.position) / light.shadowRange;
  float rank = clamp(3.0 * log2(1.0 + remoteness) - log2(light.shadowDetail), 0.0, 7.0);
  if (abs(rank - lightMemories[light.index].rank) > 0.4) lightMemories[light.index].rank = rank;
}

uint lodBiasAt(uint atLevel, uint slot) {
  if (lightUses[slot].overflowed != 0 && slot >= frame.sunCount) return kPackedLodBias;
  int rank = int(lightMemories[viewLights[slot].index].rank + 0.5);
  return atLevel == 0 ? 0 : clamp((int(atLevel) + rank - 4) / 4, 0, int(kPackedLodBias));
}

uint chooseBudgetLevel() {
  uint roomy = 0;
  while (roomy < kMaxBudgetLevel && pagesAtBudgetLevel[roomy] > atlas.pageCount * 0.85) ++roomy;
  if (pagesAtBudgetLevel[budgetLevel] > atlas.pageCount) return roomy;
  uint easy = roomy;
  while (easy < budgetLevel && pagesAtBudgetLevel[easy] > atlas.pageCount * 0.75) ++easy;
  return min(easy, budgetLevel);
}

void main() {
  uint thread = gl_LocalInvocationID.x, count = frame.sunCount + counters.viewLights;
  bool roomy = budgetLevel == 0 && work.requestCount <= min(atlas.pageCount, kMaxRequests * 3 / 4 - 1);
  if (thread <= kMaxBudgetLevel) pagesAtBudgetLevel[thread] = 0;
  barrier();
  for (uint slot = thread; slot < (roomy ? 0 : min(count, kMaxShadowedLights)); slot += 256) {
    if (!wantsShadow(slot)) continue;
    updateRank(slot);
    for (uint i = 0; i <= kMaxBudgetLevel; ++i) {
      uint lodBias = lodBiasAt(i, slot);
      bool packed = lodBias == kPackedLodBias && slot >= frame.sunCount;
      atomicAdd(pagesAtBudgetLevel[i], packed ? 1 : lightUses[slot].pageCounts[lodBias]);
    }
  }
  barrier();
  if (thread == 0) {
    chosen = chooseBudgetLevel();
    lightsWithRoom = 0;
    work.jobGroups[0] = kJobColumns;
    work.jobGroups[2] = 1;
  }
  barrier();
  if (thread == 0) budgetLevel = chosen;

  // With more lights than pages, those lowest in the scene's order keep theirs, so that the loss does not flicker.
  uint lastWithRoom = kNone;
  if (pagesAtBudgetLevel[chosen] > atlas.pageCount) {
    lastWithRoom = 0;
    for (uint bit = 1u << 23; bit != 0; bit >>= 1) {
      uint before = lightsWithRoom;
      barrier();
      for (uint slot = thread; slot < count; slot += 256) {
        if (!wantsShadow(slot)) continue;
        if (slot < frame.sunCount) atomicAdd(lightsWithRoom, lightUses[slot].pageCounts[kPackedLodBias]);
        else if (viewLights[slot].index <= (lastWithRoom | bit)) atomicAdd(lightsWithRoom, 1);
      }
      barrier();
      if (lightsWithRoom - before <= atlas.pageCount) lastWithRoom |= bit;
    }
  }

  for (uint slot = thread; slot < count; slot += 256) {
    if (!wantsShadow(slot)) continue;
    bool sun = slot < frame.sunCount;
    uint lodBias = lodBiasAt(chosen, slot);
    if (slot >= kMaxShadowedLights || (!sun && viewLights[slot].index > lastWithRoom)) {
      viewLights[slot].lodBias = kNoRoom;
      atomicAdd(counters.lightsOverShadowBudget, 1);
      continue;
    }
    viewLights[slot].lodBias = lodBias;
    atomicAdd(counters.lightsShadowed, 1);
    atomicAdd(counters.shadowLodBiasSum, lodBias);
    if (lodBias == kPackedLodBias && !sun) {
      bool added;
      uint entry = insertKey(keyOf(slot, PageAddress(ivec2(0), 0, kPackedFace), false), kNone, added);
      if (entry != kNone) pageTable[entry].value = 1u << kPackedLodBias;
    }
  }
}
