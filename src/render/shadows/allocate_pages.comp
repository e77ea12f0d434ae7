#version 460
// Gives a spare page to each request that has none, lists what must be drawn, and tells each entry its light's bias.
#include "render/shadows/page_address.glsl"
#include "render/lights/scene_lights.glsl"

layout(local_size_x = 256) in;
PUSH(AtlasShape);
READS(kBindingPageRequests, uint requests[]);
READS(kBindingSparePages, uint spares[]);
WRITES(kBindingPages, Page pages[]);
WRITES(kBindingStaticCache, StaticCachePage staticCache[]);
WRITES(kBindingPageTable, PageEntry pageTable[]);
WRITES(kBindingShadowJobs, ShadowJob jobs[]);
WRITES(kBindingShadowWork, ShadowWork work);
WRITES(kBindingLightShadows, LightShadow lightShadows[]);
WRITES(kBindingCounters, Counters counters);

#include "render/shadows/page_table.glsl"

uint takeSparePage() {
  uint place = atomicAdd(work.pagesTaken, 1);
  [[unroll]] for (uint list = 0; list < kSpareStaticCache; ++list) {
    if (place < work.spareCounts[list]) return spares[list * push.pageCount + place];
    place -= work.spareCounts[list];
  }
  return kNone;
}

uint takeStaticCachePage() {
  uint place = atomicAdd(work.staticCacheTaken, 1);
  return place < work.spareCounts[kSpareStaticCache] ? spares[kSpareStaticCache * push.pageCount + place] : kNone;
}

// Finds the cheapest way to bring a page up to date. Static depth is copied to the static cache only once a dynamic
// caster has changed the page.
ShadowJob planJob(uint index) {
  uint state = pages[index].state, cachePage = pages[index].cachePage;
  bool staticChanged = (state & kPageStaticChanged) != 0;
  if (cachePage != kNone && staticCache[cachePage].page != index + 1) cachePage = kNone;
  uint source = staticChanged ? kStaticDrawn : cachePage != kNone ? kStaticInCache
                : (state & kPageHasDynamicCasters) == 0 ? kStaticInPage : kStaticDrawn;
  if (cachePage == kNone && (state & kPageDynamicChanged) != 0) cachePage = takeStaticCachePage();
  if (cachePage != kNone) staticCache[cachePage] = StaticCachePage(index + 1, frame.number);
  pages[index].cachePage = cachePage;
  pages[index].state = 0;
  return ShadowJob(index, cachePage == kNone ? kNone : push.pageCount + cachePage, 0, source);
}

// Drawing a page costs about as much as 600 rays, and that many pixels set about five of its demand bits.
bool isLeftToRays(PageEntry entry, uint light) {
  if (!weighsPages() || bitCount(entry.value & kFullDemand) >= 5) return false;
  return pageOf(entry) == kNone ? lightShadows[light].moving != 0 : (pages[pageOf(entry)].state & kPageJustChanged) != 0;
}

void main() {
  for (uint request = gl_GlobalInvocationID.x; request < work.requestCount; request += kRequestThreads) {
    uint entry = requests[request];
    PageEntry found = pageTable[entry];
    ViewLight light = sceneLight(lightOfKey(found.key, entry));
    uint lodBias = lightShadows[light.index].lodBias;
    if (lodBias == 0 && !isSun(light) && isLeftToRays(found, light.index)) lodBias = kNoRoom;
    if (lodBias != 0 || weighsPages()) pageTable[entry].value = found.value = (found.value & ~kFullDemand) | (lodBias << kEntryBiasShift);
    if (!neededAt(found, lodBias)) continue;

    bool sun = isSun(light);
    PageAddress address = pageOfKey(found.key, light, sun);
    uint index = pageOf(found);
    if (index == kNone) {
      index = takeSparePage();
      if (index == kNone) continue;
      pages[index] = Page(address, light.index + 1, lights[light.index].shadowVersion, kPageStaticChanged, frame.number,
                          kNone, 0.0, uint[](0, 0, 0, 0, 0, 0, 0, 0));
      pageTable[entry].value = found.value | ((index + 1) << kEntryPageShift);
    }
    bool packed = !sun && address.face == kPackedFace;
    uint faces = packed ? 63u : 1u << (sun ? address.level - coarsestLevel(true) : address.face);
    atomicAdd(counters.shadowPagesRequested, 1);
    atomicAdd(counters.shadowFacesRequested, bitCount(faces & ~atomicOr(lightShadows[light.index].facesRequested, faces)));
    // Pages are drawn deeper than is needed now, for points that were not marked and for later frames.
    float needed = sun ? kHuge : lightShadows[light.index].neededDepths[address.face];
    if (!sun && lodBias == 0 && staysShallow(light, address.level)) needed = 0.0;
    if (pages[index].drawnDepth < min(1.1 * needed, kHuge)) pages[index].state |= kPageStaticChanged;
    if ((pages[index].state & (kPageDynamicChanged | kPageStaticChanged)) == 0) continue;
    if ((pages[index].state & kPageStaticChanged) != 0) {
      float depth = max(1.5 * needed, kAlwaysDrawnDepth);
      pages[index].drawnDepth = sun || depth >= light.shadowRange ? kHuge : depth;
    }

    ShadowJob job = planJob(index);
    uint count = packed ? 6 : 1, first = atomicAdd(work.jobCount, count);
    for (job.face = 0; job.face < count; ++job.face) jobs[first + job.face] = job;
    atomicMax(work.jobGroups[1], (first + count + kJobColumns - 1) / kJobColumns);
    atomicAdd(counters.shadowPagesDrawn, 1);
    if (job.staticSource == kStaticDrawn) atomicAdd(counters.shadowPagesDrawnInFull, 1);
    atomicAdd(counters.shadowFacesDrawn, bitCount(faces & ~atomicOr(lightShadows[light.index].facesDrawn, faces)));
  }
}
