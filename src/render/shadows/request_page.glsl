// Adds pages to the frame's table. The includer declares `lightUses`.
#include "render/shadows/page_address.glsl"

WRITES(kSlotShadowTable, PageEntry pageTable[]);
WRITES(kSlotShadowRequests, uint requests[]);
WRITES(kSlotShadowWork, ShadowWork work);

#include "render/shadows/find_entry.glsl"

// Returns the key's entry, or kNone if `limit` requests have been made.
uint insertKey(uint key, uint limit, out bool added) {
  added = false;
  uint entry = firstEntry(key);
  for (uint tries = 1;; ++tries) {
    uint found = entryAt(entry).key;  // If this is stale it is 0, and the exchange below puts that right.
    if (found == 0) {
      if (atomicAdd(work.requestCount, 0) >= limit) return kNone;
      found = atomicCompSwap(pageTable[entry].key, 0, key);
      added = found == 0;
    }
    if (added || found == key) break;
    if (tries == kLongestSearch) return kNone;
    entry = nextEntry(entry);
  }
  if (added) requests[atomicAdd(work.requestCount, 1)] = entry;
  return entry;
}

bool isRequested(uint key) {
  PageEntry found;
  findEntry(key, found);
  return found.key != 0;
}

void requestPage(uint slot, uint key) {
  if (slot >= kMaxShadowedLights) return;
  bool added;
  // Room is left for stand-ins.
  if (insertKey(key, kMaxRequests * 3 / 4, added) == kNone) lightUses[slot].overflowed = 1;
  if (added) atomicAdd(work.wantedCount, 1);
}
