// Searches the frame's table. The includer declares `pageTable`.
#include "render/shared/software.glsl"

FETCHES(kSlotShadowTable, pageTableTexels);

PageEntry entryAt(uint entry) {
  if (!kSoftware) return pageTable[entry];
  uvec2 words = fetchPair(pageTableTexels, entry);
  return PageEntry(words.x, words.y);
}

// The entry with that key, or the empty one that ends its chain.
uint findEntry(uint key, out PageEntry found) {
  uint entry = firstEntry(key);
  for (;;) {
    found = entryAt(entry);
    if (found.key == key || found.key == 0) break;
    entry = nextEntry(entry);
  }
  return entry;
}
