#version 460
// A thread for each claim: the one that has won its slot makes the cell.
#define WRITES_CELLS
#define WRITES_CELL_LIGHT
#include "render/gi/cache.glsl"

layout(local_size_x = kRayGroupSize) in;
WRITES(kBindingCellTable, uint cellTable[]);
READS(kBindingCacheWork, CacheWork cacheWork; CellClaim claims[]);

void main() {
  if (queuedPlace() >= min(cacheWork.queues.claims.count, claims.length())) return;
  CellClaim claim = claims[queuedPlace()];
  if (cellTable[inTable(kTableClaims, claim.slot)] != ~claim.priority) return;
  // Two claims may have the same priority.
  if (atomicCompSwap(cellTable[inTable(kTableExpiries, claim.slot)], 0, cache.update + claim.life) != 0) return;
  cells[claim.slot] = GiCell(claim.anchor, cellTable[claim.slot], claim.toSurface, claim.normal, claim.toStart, 0,
                             uint[](kNone, kNone, kNone, kNone, kNone, kNone, kNone, kNone),
                             0, claim.size, 0, 0);
  [[unroll]] for (uint plane = 0; plane < kPlaneCount; ++plane) setLightOfCell(plane, claim.slot, vec4(0));
}
