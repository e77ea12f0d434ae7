#version 460
// A thread for each page of the atlas: marks what the scene's changes have spoilt, hands the page to the request
// that it answers, or else offers it as spare.
#include "render/shadows/page_address.glsl"
#include "render/shadows/page_view.glsl"
#include "render/gpu_scene/scene.glsl"

layout(local_size_x = 256) in;
layout(push_constant) uniform Push {
  AtlasShape atlas;
  uint eventCount;
  bool dropAll;
};
layout(std140, binding = kSlotLocal0) uniform Events { ShadowEvent events[kMaxShadowEvents]; };
READS(kSlotViewLights, ViewLight viewLights[]);
READS(kSlotViewLightOf, LightMemory lightMemories[]);
READS(kSlotCounters, Counters counters);
WRITES(kSlotShadowPages, Page pages[]);
WRITES(kSlotShadowStaticCache, StaticCachePage staticCache[]);
WRITES(kSlotShadowTable, PageEntry pageTable[]);
WRITES(kSlotShadowSparePages, uint spares[]);
WRITES(kSlotShadowWork, ShadowWork work);

#include "render/shadows/find_entry.glsl"

void offer(uint list, uint index) { spares[list * atlas.pageCount + atomicAdd(work.spareCounts[list], 1)] = index; }

// A bit for each kind of event that the page can see.
uint eventsSeen(GpuLight light, PageAddress address) {
  PageView view = viewOf(light, address, 0);
  bool packed = !view.sun && address.face == kPackedFace;
  uint kinds = 0;
  for (uint i = 0; i < eventCount; ++i) {
    ShadowEvent event = events[i];
    vec3 center = event.center - view.origin, halfSize = event.halfSize + abs(event.center) * 2e-7;
    if (packed ? withinRange(view, center, halfSize) : sees(view, center, halfSize)) kinds |= 1u << event.kind;
  }
  return kinds;
}

bool answersRequest(uint index, Page page) {
  uint slot = lightMemories[page.light - 1].viewLight;
  if (slot >= frame.sunCount + counters.viewLights || viewLights[slot].index != page.light - 1) return false;
  ViewLight light = viewLights[slot];
  bool sun = slot < frame.sunCount;
  if (sun && uint(page.address.level - coarsestLevel(true)) >= kSunClipmapLevels) return false;
  uint key = keyOf(slot, page.address, sun);
  // A clipmap level's keys repeat, so one may stand for a page that the eye has left behind.
  if (light.lodBias == kNoRoom || (sun && pageOfKey(key, light, true) != page.address)) return false;
  PageEntry found;
  uint entry = findEntry(key, found);
  if ((found.value >> light.lodBias & 1u) == 0) return false;
  pageTable[entry].value = found.value | index + 1 << kLodBiasSteps;
  return true;
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index < atlas.staticCacheCount) {
    if (frame.number - staticCache[index].usedInFrame > kSettleFrames) staticCache[index].page = 0;
    if (staticCache[index].page == 0) offer(kSpareStaticCache, index);
  }
  if (index >= atlas.pageCount) return;

  Page page = pages[index];
  if (page.light == 0 || dropAll || lights[page.light - 1].shadowVersion != page.version) {
    if (page.light != 0) pages[index].light = 0;
    offer(0, index);
    return;
  }
  uint kinds = eventsSeen(lights[page.light - 1], page.address);
  if ((kinds >> kEventDynamicChanged & 1u) != 0) page.state |= kPageDynamicChanged;
  if ((kinds >> kEventStaticChanged & 1u) != 0) page.state |= kPageStaticChanged;
  // A page that had not caught up with the dynamic caster cannot do so from static depth that lacks it.
  if ((kinds >> kEventSettled & 1u) != 0) {
    page.state |= (page.state & kPageDynamicChanged) != 0 ? kPageStaticChanged : 0;
    pages[index].cachePage = kNone;
  }
  if (kinds != 0) pages[index].state = page.state;

  if (answersRequest(index, page)) {
    pages[index].usedInFrame = frame.number;
  } else {
    bool worthless = (page.state & kPageStaticChanged) != 0 || frame.number - page.usedInFrame > 4 * kSettleFrames;
    offer(worthless ? 1 : frame.number - page.usedInFrame > 4 ? 2 : 3, index);
  }
}
