#version 460
// Lists the lights that have been marked, and notes for each LOD bias which pages a light would need, and how many.
#include "render/lights/scene_lights.glsl"
#include "render/shadows/request_page.glsl"

layout(local_size_x = 256) in;
PUSH(AtlasShape);
READS(kBindingBudgetLevel, uint budgetLevel);


void need(uint light, PageAddress page, uint lodBiases, bool sun) {
  bool added;
  uint entry = insertKey(keyOf(light, page, sun), requestLimit(sun, true), added);
  if (entry == kNone) {
    lightShadows[light].overflowed = 1;
    return;
  }
  if ((pageTable[entry].value & lodBiases) == lodBiases) return;
  for (uint first = lodBiases & ~atomicOr(pageTable[entry].value, lodBiases); first != 0; first &= first - 1) {
    atomicAdd(lightShadows[light].pageCounts[findLSB(first)], 1);
  }
}

void main() {
  // With room to spare no light gets a bias, and only the wanted pages matter.
  bool roomy = budgetLevel == 0 && work.wantedCount <= push.pageCount;
  for (uint request = gl_GlobalInvocationID.x; request < work.wantedCount; request += kRequestThreads) {
    uint entry = requests[request], key = pageTable[entry].key;
    ViewLight light = sceneLight(lightOfKey(key, entry));
    noteMarked(light.index);
    bool sun = kHasSuns && isSun(light);
    PageAddress wanted = pageOfKey(key, light, sun);
    uint steps = roomy ? 1 : sun ? kLodBiasSteps : kPackedLodBias;
    for (uint step = 0; step < steps; ++step) need(light.index, coarserPage(light, wanted, step, sun), 1u << step, sun);
  }
}
