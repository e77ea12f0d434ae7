// Hands a page's queue of clusters over to draw_spills.comp, as shadow_types.h describes.
WRITES(kBindingSpills, Spills spills);
READS(kBindingSpillLayers, uint layerTexels[]);

const uint kKeptClusters = 48;

shared uint spillLayer, firstChunk;

uvec2 layers = uvec2(kNone);  // By round.
uint clustersKept = 0;

// Every thread calls it. Returns false if the workgroup is to draw them itself: while they are few, or with no room.
bool spillQueue(uint count, uint round) {
  // With more pages in the dispatch, each can keep more clusters without finishing last. Alpha-tested ones are many
  // times slower to draw.
  uint size = kHasMaskedCasters && metMask ? clamp(work.jobCount / 128, 2, kChunkClusters) : kChunkClusters;
  uint thread = gl_LocalInvocationIndex, chunks = (count + size - 1) / size;
  clustersKept += count;
  if (clustersKept * kChunkClusters <= size * (kKeptClusters + work.jobCount / 16) || count == 0) return false;
  if (thread == 0) {
    spillLayer = layers[round] != kNone ? layers[round] : atomicAdd(work.layerCount, 1);
    if (spillLayer >= layerTexels.length() / (kPageTexels * kPageTexels)) spillLayer = kMaxSpillLayers;
    firstChunk = spillLayer < kMaxSpillLayers ? atomicAdd(work.chunkCount, chunks) : kMaxSpillChunks;
    if (firstChunk + chunks <= kMaxSpillChunks) atomicMax(work.chunkGroups[0], firstChunk + chunks);
    work.chunkGroups[1] = work.chunkGroups[2] = 1;
  }
  barrier();
  layers[round] = spillLayer;
  if (firstChunk + chunks > kMaxSpillChunks) return false;
  for (uint i = thread; i < count; i += 256) spills.chunks[firstChunk + i / size].clusters[i % size] = clusterQueue[i];
  if (thread < chunks) {
    spills.chunks[firstChunk + thread].job = jobNumber();
    spills.chunks[firstChunk + thread].layer = spillLayer;
    spills.chunks[firstChunk + thread].clusterCount = min(count - thread * size, size);
  }
  return true;
}

// For one thread.
void endSpilling(bool allStatic) {
  if (min(layers.x, layers.y) >= kMaxSpillLayers) return;
  spills.pages[atomicAdd(work.spiltPageGroups[0], 1)] = SpiltPage(jobNumber(), uint[](layers.x, layers.y), uint(allStatic));
  work.spiltPageGroups[1] = work.spiltPageGroups[2] = 1;
}
