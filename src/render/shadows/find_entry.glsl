// Searches the frame's table. The includer declares `pageTable`.
#include "render/common/software.glsl"

FETCHES(kSlotShadowTable, pageTableTexels);

PageEntry entryAt(uint entry) {
  if (!kSoftware) return pageTable[entry];
  uvec2 words = fetchPair(pageTableTexels, entry);
  return PageEntry(words.x, words.y);
}

// If no entry has that key, `found` is empty.
uint findEntry(uint key, out PageEntry found) {
  uint entry = firstEntry(key);
  for (uint tries = 1;; ++tries) {
    found = entryAt(entry);
    if (found.key == key || found.key == 0 || tries == kLongestSearch) break;
    entry = nextEntry(entry);
  }
  if (found.key != key) found = PageEntry(0, 0);
  return entry;
}
