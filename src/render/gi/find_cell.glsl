// Finds the cell that may light a hit. A cell is used only if a ray from the hit reaches its anchor, so light never
// leaks through a wall, however large the cell. Where there is none, the hit claims one for the next update.
#ifndef SCONCE_FIND_CELL_GLSL
#define SCONCE_FIND_CELL_GLSL

#include "render/common/random.glsl"
#include "render/gi/emitter_list.glsl"
#include "render/gi/hit_surface.glsl"

WRITES(kBindingCellTable, uint cellTable[]);

// Where a hit lies among the cells of its size.
struct CellPlace {
  vec3 point;  // In cells.
  int level;   // Their side is 2 to this power, in metres.
  uint axis;   // The dominant axis of its normal.
  uint kind;   // A hash of its level and facing.
};

CellPlace cellPlaceOf(HitSurface hit) {
  vec3 fromEye = hit.position - frame.forward * (frame.orthographic * dot(hit.position, frame.forward));
  int level = int(round(log2(max(length(fromEye), cache.nearest) / cache.cellsPerRadian) + cacheWork.counts.coarseness));
  vec3 lean = abs(hit.faceNormal) * vec3(1.0, 1.02, 0.98);  // Keeps walls at 45 degrees off the tie between two axes.
  uint axis = lean.x >= largest(lean) ? 0 : lean.y >= lean.z ? 1 : 2;
  // The offset keeps walls at whole metres off the cells' borders.
  return CellPlace((hit.position + cache.eye) * exp2(float(-level)) + 0.37, level, axis, hashOf(8 * level + 2 * axis + uint(hit.faceNormal[axis] < 0.0)));
}

// A cell keeps its key when the origin takes a step, unless it is larger than that.
uint keyOfCell(ivec3 cell, CellPlace place, uint way) {
  uvec3 whole = uvec3(cell) + (cache.steps << clamp(kOriginStepLevel - place.level, 0, 31));
  return hashOf(whole.x + hashOf(whole.y + hashOf(whole.z + hashOf(place.kind + way)))) | 2;
}

uint bucketOf(uint key) { return (key >> 2) * kBucketSlots % cache.capacity; }

// kNone if it has none.
uint slotOf(uint key) {
  uint first = bucketOf(key), slot = kNone;
  [[unroll]] for (uint i = 0; i < kBucketSlots; ++i) slot = cellTable[first + i] == key ? first + i : slot;
  return slot;
}

// Of all the hits that claim a slot, that with the least priority gets it, in whatever order they come.
bool claimCell(uint key, HitSurface hit, vec3 air, vec3 start, vec3 middle, float size, uint life) {
  uint slot = slotOf(key);
  for (uint i = 0; i < kBucketSlots && slot == kNone; ++i) {
    uint held = atomicCompSwap(cellTable[bucketOf(key) + i], 0, key);
    if (held == 0 || held == key) slot = bucketOf(key) + i;
  }
  if (slot == kNone) return false;
  uvec3 bits = floatBitsToUint(air);
  // A grazing ray gives an anchor that sees little.
  uint priority = (hashOf(bits.x + hashOf(bits.y + hashOf(bits.z))) >> 2) | (dot(hit.back, hit.faceNormal) < 0.3 ? 1u << 30 : 0);
  if (atomicMax(cellTable[inTable(kTableClaims, slot)], ~priority) < ~priority) {
    uint place;
    ENQUEUE(cacheWork.queues.claims, kRayGroupSize, place);
    if (place < claims.length()) claims[place] = CellClaim(air + cache.eye, slot, middle - air, packDirection32(hit.normal), start - air, size, priority, life, 0, 0);
  }
  return true;
}

struct FoundCell {
  uint slot;     // kNone if there is none.
  uint nearby;   // The same, or else any cell at that position, even behind a wall.
  bool claimed;  // It should be there after the next update.
};

// Keeps the cell for `life` more updates.
FoundCell findCell(HitSurface hit, CellPlace place, ivec3 cell, uint life) {
  float size = exp2(float(place.level));
  // An anchor must be off its surface by more than cache space rounds it.
  float rounding = 4e-7 * length(hit.position + cache.eye), cosine = dot(hit.back, hit.faceNormal);
  vec3 air = airBefore(hit, 0.2 * size);
  float startBack = hit.minBack + 2.0 * rounding / max(cosine, 1e-3);

  FoundCell found = FoundCell(kNone, kNone, false);
  uint way = 0, freeKey = 0;
  do {
    uint key = keyOfCell(cell, place, way), slot = slotOf(key);
    if (slot == kNone || cellTable[inTable(kTableExpiries, slot)] == 0) {
      if (freeKey == 0) freeKey = key;
    } else {
      vec3 along = anchorOf(cellAt(slot)) - air;
      // Keys are hashes, so a cell may be that of another place.
      if (length(along) < 5.0 * size) {
        found.nearby = slot;
        if (traceVisibility(TracedRay(air, length(along) + rounding, safeNormalize(along + 1e-12), marginFor(size)), kHitOpaque)) found.slot = slot;
      }
    }
  } while (found.slot == kNone && ++way < kCellWays);

  if (found.slot != kNone) {
    uint expiry = inTable(kTableExpiries, found.slot);
    if (cellTable[expiry] < cache.update + life) atomicMax(cellTable[expiry], cache.update + life);
  } else if (freeKey != 0 && startBack < hit.clearBack && life >= kShortestNewLife) {
    vec3 toMiddle = (vec3(cell) + 0.5 - place.point) * size;
    found.claimed = claimCell(freeKey, hit, airBefore(hit, max(startBack, 0.2 * size)), airBefore(hit, max(startBack, 0.02 * size)),
                              hit.position + toMiddle - hit.normal * dot(toMiddle, hit.normal), size, life);
  }
  return found;
}

FoundCell findCell(HitSurface hit, uint life) {
  CellPlace place = cellPlaceOf(hit);
  return findCell(hit, place, ivec3(floor(place.point)), life);
}

#endif
