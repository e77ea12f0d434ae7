// Finds the lights of a tile or region. The includer declares `lightLists` and `counters`.
#include "render/lights/light_types.h"
#include "render/common/frame.glsl"
#include "render/common/software.glsl"

FETCHES(kBindingLightLists, lightListTexels);

struct LightList {
  uint start;  // kNone: every point and spot light of the view.
  uint count;
};

uint regionListStart(uvec2 region) { return (region.y * frame.regions.x + region.x) * kRegionListWords; }

uint tileListStart(uvec2 tile) {
  return frame.regions.x * frame.regions.y * kRegionListWords + (tile.y * frame.tiles.x + tile.x) * kTileListWords;
}

LightList allLights() { return LightList(kNone, counters.viewLights); }

LightList regionLights(uvec2 tile) {
  uint start = regionListStart(tile / (kRegionSize / kTileSize)), count = lightLists[start];
  return count < kRegionListWords ? LightList(start + 1, count) : allLights();
}

LightList tileLights(uvec2 tile) {
  uint start = tileListStart(tile), count = lightLists[start];
  return count < kTileListWords ? LightList(start + 1, count) : regionLights(tile);
}

uint lightIn(LightList list, uint place) {
  if (list.start == kNone) return frame.sunCount + place;
  return kSoftware ? fetchWord(lightListTexels, list.start + place) : lightLists[list.start + place];
}
