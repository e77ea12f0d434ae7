// The cache's constants, and read access to its cells. A shader that changes them, or their light, says so first.
#ifndef SCONCE_CACHE_GLSL
#define SCONCE_CACHE_GLSL

#include "render/common/frame.glsl"
#include "render/common/packing.glsl"
#include "render/common/queue.glsl"
#include "render/common/software.glsl"
#include "render/gi/gi_types.h"

layout(std140, binding = kBindingCache) uniform CacheBlock { CacheData cache; };

uint inTable(uint run, uint slot) { return run * cache.capacity + slot; }

#ifdef WRITES_CELLS
WRITES(kBindingCells, GiCell cells[]);
GiCell cellAt(uint slot) { return cells[slot]; }
#else
READS(kBindingCells, GiCell cells[]);
FETCHES(kBindingCells, cellTexels);
RECORD_ACCESSOR(GiCell, GI_CELL, cellAt, cells, cellTexels)
#endif

#ifdef WRITES_CELL_LIGHT
WRITES(kBindingCellLight, vec4 cellLight[]);
vec4 lightOfCell(uint plane, uint slot) { return cellLight[plane * cache.capacity + slot]; }
void setLightOfCell(uint plane, uint slot, vec4 value) { cellLight[plane * cache.capacity + slot] = value; }
#else
READS(kBindingCellLight, vec4 cellLight[]);
FETCHES(kBindingCellLight, cellLightTexels);
vec4 lightOfCell(uint plane, uint slot) {
  return kSoftware ? fetchFloats(cellLightTexels, plane * cache.capacity + slot) : cellLight[plane * cache.capacity + slot];
}
#endif

// Relative.
vec3 anchorOf(GiCell cell) { return cell.anchor - cache.eye; }
vec3 rayStartOf(GiCell cell) { return anchorOf(cell) + cell.toStart; }
vec3 normalOf(GiCell cell) { return normalize(unpackDirection32(cell.normal)); }

// A cell lists only a few lights. Each has a weight that makes up for those that were left out.
uint packListedLight(uint index, float weight) { return index | (uint(min(16.0 * log2(weight) + 0.5, 254.0)) << 24); }
uint indexOfListed(uint listed) { return listed & 0xFFFFFFu; }
float weightOfListed(uint listed) { return exp2(float(listed >> 24) / 16.0); }

// Metres by which the triangles that a cell's rays meet grow.
float marginFor(float cellSize) { return cellSize / 4096.0; }

#endif
