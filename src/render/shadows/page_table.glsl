// The frame's page table: a hash table from a light of the scene and a page's address to the page. The includer
// declares `pageTable`.
//
// Light and address take 40 bits, and an atomic has 32. The top 9 bits of the light choose which of 512 interleaved
// tables holds the key, so the entry's position implies them.
#include "render/common/software.glsl"
#include "render/shadows/page_address.glsl"

FETCHES(kBindingPageTable, pageTableTexels);

const uint kLightBitsInKey = 15;
const uint kInterleavedTables = kMaxLights >> kLightBitsInKey;
const uint kEntryMask = (1u << kPageTableBits) - 1;

struct PageKey {
  uint word;  // A set bit, the low bits of the light, and the address in 16.
  uint home;  // The entry at which its search starts.
};

uint hashOfKey(uint word) { return (word * 0x9E3779B1u) >> (32 - kPageTableBits); }
uint nextEntry(uint entry) { return (entry + kInterleavedTables) & kEntryMask; }

PageKey keyOf(uint light, PageAddress page, bool sun) {
  // For a cube face, the highest set bit of the low 13 gives the level.
  uint address = sun ? ((page.level - coarsestLevel(true)) << 12) | ((page.cell.y & 63) << 6) | (page.cell.x & 63)
                     : (page.face << 13) | (((1 << page.level) | page.cell.y) << page.level) | page.cell.x;
  uint word = 0x80000000u | (light << 16) | address;
  return PageKey(word, (hashOfKey(word) + (light >> kLightBitsInKey)) & kEntryMask);
}

uint lightOfKey(uint word, uint entry) {
  return (((entry - hashOfKey(word)) % kInterleavedTables) << kLightBitsInKey) | ((word >> 16) & ((1u << kLightBitsInKey) - 1));
}

PageAddress pageOfKey(uint word, ViewLight light, bool sun) {
  if (sun) {
    int level = int((word >> 12) & 15u) + coarsestLevel(true);
    vec3 eye = eyeInSunSpace(light);
    ivec2 corner = sunGridCorner(eye, level);
    return PageAddress(corner + ((ivec2(word, word >> 6) - corner) & 63), level, sunWindow(eye, level));
  }
  int level = findMSB(word & 8191u) / 2;
  return PageAddress(ivec2(word, word >> level) & ((1 << level) - 1), level, int((word >> 13) & 7u));
}

// Its number in the atlas, or kNone.
uint pageOf(PageEntry entry) { return ((entry.value & ((1u << kEntryBiasShift) - 1)) >> kEntryPageShift) - 1; }
uint lodBiasOf(PageEntry entry) { return entry.value >> kEntryBiasShift; }
bool neededAt(PageEntry entry, uint lodBias) { return lodBias != kNoRoom && ((entry.value >> lodBias) & 1u) != 0; }

PageEntry entryAt(uint entry) {
  if (!kSoftware) return pageTable[entry];
  uvec2 words = fetchPair(pageTableTexels, entry);
  return PageEntry(words.x, words.y);
}

// If no entry has that key, `found` is empty.
uint findEntry(PageKey key, out PageEntry found) {
  uint entry = key.home;
  found = PageEntry(0, 0);
  for (uint tries = 1;; ++tries) {
    PageEntry tried = entryAt(entry);
    if (tried.key == key.word) {
      found = tried;
      break;
    }
    if (tried.key == 0 || tries == kLongestSearch) break;
    entry = nextEntry(entry);
  }
  return entry;
}
