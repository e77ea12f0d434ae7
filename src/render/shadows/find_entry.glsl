// Searches the frame's table. The includer declares `pageTable`.

// The entry with that key, or the empty one that ends its chain.
uint findEntry(uint key, out PageEntry found) {
  uint entry = firstEntry(key);
  for (;;) {
    found = pageTable[entry];
    if (found.key == key || found.key == 0) break;
    entry = nextEntry(entry);
  }
  return entry;
}
