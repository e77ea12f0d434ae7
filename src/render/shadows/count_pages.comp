#version 460
// Notes, for each degree of shrinking, which pages a light would need and how many they are.
#include "render/common/features.glsl"
#include "render/shadows/shadow_types.h"

layout(local_size_x = 256) in;
layout(push_constant) uniform Push { AtlasShape atlas; };
READS(kSlotViewLights, ViewLight viewLights[]);
READS(kSlotLocal0, uint budgetLevel);
WRITES(kSlotLightUses, LightUse lightUses[]);

#include "render/shadows/request_page.glsl"

const uint kPenumbraLevels = 6;  // How many coarser levels a soft shadow reads.

void need(uint slot, PageAddress page, uint lodBiases, bool sun) {
  bool added;
  uint entry = insertKey(keyOf(slot, page, sun), kMaxRequests, added);
  if (entry == kNone) {
    lightUses[slot].overflowed = 1;
    return;
  }
  if ((pageTable[entry].value & lodBiases) == lodBiases) return;
  for (uint first = lodBiases & ~atomicOr(pageTable[entry].value, lodBiases); first != 0; first &= first - 1) {
    atomicAdd(lightUses[slot].pageCounts[findLSB(first)], 1);
  }
}

void main() {
  // With room to spare nothing will shrink, and only the wanted pages matter.
  bool roomy = budgetLevel == 0 && work.wantedCount <= atlas.pageCount && !kHasSoftShadows;
  for (uint request = gl_GlobalInvocationID.x; request < work.wantedCount; request += kRequestThreads) {
    uint key = pageTable[requests[request]].key, slot = slotOfKey(key);
    ViewLight light = viewLights[slot];
    bool sun = kHasSuns && slot < frame.sunCount, soft = kHasSoftShadows && light.sourceRadius > 0.0;
    PageAddress wanted = pageOfKey(key, light, sun);
    uint steps = roomy ? 1 : sun ? kLodBiasSteps + (soft ? kPenumbraLevels : 0) : kPackedLodBias;
    for (uint step = 0; step < steps; ++step) {
      uint upToStep = (2u << step) - 1;
      uint lodBiases = soft ? upToStep & ~(upToStep >> kPenumbraLevels + 1) : 1u << step;
      need(slot, coarserPage(light, wanted, step, sun), lodBiases & (1u << kLodBiasSteps) - 1, sun);
    }
    // A penumbra may reach into any face.
    for (int face = 0; face < (soft && !sun ? 6 : 0); ++face) {
      need(slot, PageAddress(ivec2(0), 0, face), (1u << kPackedLodBias) - 1, false);
    }
  }
}
