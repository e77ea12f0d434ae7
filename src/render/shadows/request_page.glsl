// Adds pages to the frame's table.
#include "render/shadows/page_address.glsl"

WRITES(kBindingPageTable, PageEntry pageTable[]);
WRITES(kBindingPageRequests, uint requests[]);
WRITES(kBindingShadowWork, ShadowWork work);
WRITES(kBindingLightShadows, LightShadow lightShadows[]);
WRITES(kBindingMarkedLights, uint markedLights[]);

#include "render/shadows/page_table.glsl"

// Requests are refused once there are this many. Room is left for the coarser pages of LOD biases, and for directional
// lights, whose fallback is worse.
uint requestLimit(bool sun, bool standIn) { return kMaxRequests / 16 * (12 + (sun ? 2 : 0) + (standIn ? 2 : 0)); }

// Returns the key's entry, or kNone if `limit` requests have been made.
uint insertKey(PageKey key, uint limit, out bool added) {
  added = false;
  uint entry = key.home;
  for (uint tries = 1;; ++tries) {
    uint found = entryAt(entry).key;  // If this is stale it is 0, and the exchange below puts that right.
    if (found == 0) {
      if (atomicAdd(work.requestCount, 0) >= limit) return kNone;
      found = atomicCompSwap(pageTable[entry].key, 0, key.word);
      added = found == 0;
    }
    if (added || found == key.word) break;
    if (tries == kLongestSearch) return kNone;
    entry = nextEntry(entry);
  }
  if (added) requests[atomicAdd(work.requestCount, 1)] = entry;
  return entry;
}

void noteMarked(uint light) {
  if (lightShadows[light].marked == 0 && atomicExchange(lightShadows[light].marked, 1) == 0) {
    markedLights[atomicAdd(work.lightCount, 1)] = light;
  }
}

bool isRequested(PageKey key, uint demand) {
  PageEntry found;
  findEntry(key, found);
  return found.key != 0 && (found.value & demand) == demand;
}

// For a point that is `depth` metres along a cube face's axis.
void requestDepth(ViewLight light, int face, float depth) {
  if (min(depth, light.shadowRange) <= kAlwaysDrawnDepth / 1.5) return;
  uint bits = floatBitsToUint(depth);
  if (lightShadows[light.index].farthestMarked[face] < bits) atomicMax(lightShadows[light.index].farthestMarked[face], bits);
}

// `light` is the scene's. `demand` is a part of kFullDemand.
void requestPage(uint light, PageKey key, uint demand, bool sun) {
  bool added;
  uint entry = insertKey(key, requestLimit(sun, false), added);
  if (entry == kNone) {
    lightShadows[light].overflowed = 1;
    noteMarked(light);
  } else if (!sun && weighsPages() && demand != 0) {
    atomicOr(pageTable[entry].value, demand);
  }
  if (added) atomicAdd(work.wantedCount, 1);
}
