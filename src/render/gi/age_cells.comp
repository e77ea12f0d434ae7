#version 460
// A thread for each slot: drops a cell that nothing uses any more, and queues the others for what is due.
#define WRITES_CELLS
#define WRITES_CELL_LIGHT
#include "render/gi/cache.glsl"

layout(local_size_x = 256) in;
WRITES(kBindingCellTable, uint cellTable[]);
WRITES(kBindingCacheWork, CacheWork cacheWork);
WRITES(kBindingCellQueues, uint slotQueues[]);

void retire(uint slot, bool hadCell) {
  cellTable[slot] = hadCell ? kRestingKey : 0;
  cellTable[inTable(kTableExpiries, slot)] = hadCell ? cache.update + cache.refreshPeriod + 1 : 0;
  cellTable[inTable(kTableClaims, slot)] = 0;
  [[unroll]] for (uint plane = 0; plane < kPlaneCount; ++plane) setLightOfCell(plane, slot, vec4(0));
}

bool meetsNewLight(vec3 anchor, float size) {
  bool meets = false;
  for (uint i = 0; i < cache.newLightCount; ++i) meets = meets || distance(anchor, cache.newLights[i].xyz) < cache.newLights[i].w + 2.0 * size;
  return meets;
}

void main() {
  uint slot = gl_GlobalInvocationID.x, key = cellTable[slot], expiry = cellTable[inTable(kTableExpiries, slot)];
  if (key == 0) return;
  if (expiry < cache.update) retire(slot, key != kRestingKey && expiry != 0);
  if (expiry < cache.update || key == kRestingKey) return;

  bool isNew = cells[slot].expiry == 0, refreshed = isNew || ((key >> 24) + cache.update) % cache.refreshPeriod == 0;
  uint dueLinks = refreshed ? (1u << kCellLinks) - 1 : cells[slot].dueLinks >> kCellLinks, place;
  if (cache.shift != vec3(0)) cells[slot].anchor -= cache.shift;
  cells[slot].expiry = expiry;
  cells[slot].dueLinks = dueLinks;
  ENQUEUE(cacheWork.queues.cells, kRayGroupSize, place);
  slotQueues[kQueueOfCells * cache.capacity + place] = slot;
  if (dueLinks != 0) {
    ENQUEUE(cacheWork.queues.links, kRayGroupSize / kCellLinks, place);
    slotQueues[kQueueOfLinks * cache.capacity + place] = slot;
  }
  if (refreshed || meetsNewLight(cells[slot].anchor - cache.eye, cells[slot].size)) {
    ENQUEUE(cacheWork.queues.lightChoices, kRayGroupSize / kLightChoiceLanes, place);
    slotQueues[kQueueOfLights * cache.capacity + place] = slot;
    ENQUEUE(cacheWork.queues.lightTests, kRayGroupSize / (kCellLights + kCellSunRays), place);
  }
}
