#version 460
// A thread for each page of the atlas: marks what the scene's changes have invalidated, hands the page to the request
// that it answers, or else offers it as spare.
#include "render/shadows/page_address.glsl"
#include "render/shadows/page_view.glsl"
#include "render/lights/scene_lights.glsl"

layout(local_size_x = 256) in;
PUSH(KeepPagesPush);
layout(std140, binding = kBindingShadowEvents) uniform Events { ShadowEvent events[kEventListLength]; };
READS(kBindingLightShadows, LightShadow lightShadows[]);
WRITES(kBindingPages, Page pages[]);
WRITES(kBindingStaticCache, StaticCachePage staticCache[]);
WRITES(kBindingPageTable, PageEntry pageTable[]);
WRITES(kBindingSparePages, uint spares[]);
WRITES(kBindingShadowWork, ShadowWork work);

#include "render/shadows/page_table.glsl"

void offer(uint list, uint index) { spares[list * push.atlas.pageCount + atomicAdd(work.spareCounts[list], 1)] = index; }

#include "render/shadows/page_occlusion.glsl"

// A bit for each kind of event that the page can see.
uint eventsSeen(uint index, Page page) {
  PageView view = viewOf(lights[page.light - 1], page.address, page.drawnDepth, 0);
  bool packed = !view.sun && page.address.face == kPackedFace;
  uint kinds = 0;
  for (uint i = 0; i < push.eventCount; ++i) {
    ShadowEvent event = events[i];
    vec3 center = event.center - view.origin, halfSize = event.halfSize + abs(event.center) * 2e-7;
    bool seen = packed ? withinRange(view, center, halfSize) : sees(view, center, halfSize);
    if (event.kind == kEventRun && !seen) i += kEventsPerRun;
    if (event.kind == kEventRun || !seen || ((kinds >> event.kind) & 1u) != 0) continue;
    if (packed ? largest(abs(center) - halfSize) <= view.depth : !isHidden(view, index, center, halfSize)) kinds |= 1u << event.kind;
  }
  return kinds;
}

bool answersRequest(uint index, Page page) {
  if (lightShadows[page.light - 1].fittedInFrame != frame.number) return false;
  ViewLight light = sceneLight(page.light - 1);
  bool sun = isSun(light);
  if (sun && uint(page.address.level - coarsestLevel(true)) >= kSunClipmapLevels) return false;
  PageKey key = keyOf(light.index, page.address, sun);
  // A clipmap level's keys repeat, so one may stand for a page that the eye has left behind.
  if (sun && pageOfKey(key.word, light, true) != page.address) return false;

  PageEntry found;
  uint entry = findEntry(key, found);
  if (!neededAt(found, lightShadows[light.index].lodBias)) return false;
  pageTable[entry].value = found.value | ((index + 1) << kEntryPageShift);
  return true;
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index < push.atlas.staticCacheCount) {
    if (frame.number - staticCache[index].usedInFrame > kSettleFrames) staticCache[index].page = 0;
    if (staticCache[index].page == 0) offer(kSpareStaticCache, index);
  }
  if (index >= push.atlas.pageCount) return;

  Page page = pages[index];
  if (page.light == 0 || push.dropAll != 0 || lights[page.light - 1].shadowVersion != page.version) {
    if (page.light != 0) pages[index].light = 0;
    offer(0, index);
    return;
  }
  uint kinds = eventsSeen(index, page);
  uint before = page.state;
  page.state &= ~kPageJustChanged;
  if (((kinds >> kEventDynamicChanged) & 1u) != 0) page.state |= kPageDynamicChanged | kPageJustChanged;
  if (((kinds >> kEventStaticChanged) & 1u) != 0) page.state |= kPageStaticChanged;
  // A caster has become static, and the static cache lacks it. A page that was waiting to redraw it must be drawn in
  // full.
  if (((kinds >> kEventSettled) & 1u) != 0) {
    page.state |= (page.state & kPageDynamicChanged) != 0 ? kPageStaticChanged : 0;
    pages[index].cachePage = kNone;
  }
  if (page.state != before) pages[index].state = page.state;

  if (answersRequest(index, page)) {
    pages[index].usedInFrame = frame.number;
  } else {
    bool worthless = (page.state & kPageStaticChanged) != 0 || frame.number - page.usedInFrame > 4 * kSettleFrames;
    offer(worthless ? 1 : frame.number - page.usedInFrame > 4 ? 2 : 3, index);
  }
}
