// What the shaders share that take a thread for each light of each tile.
#include "render/lights/view_lights.glsl"
#include "render/passes/deferred/faint_regions.glsl"
#include "render/passes/deferred/queues.glsl"

layout(local_size_x = kRayGroupSize) in;
READS(kBindingDeferredWork, DeferredWork queues);
READS(kBindingTileLights, uint queuedLights[]);
READS(kBindingLightLists, uint lightLists[]);
READS(kBindingCounters, Counters counters);
WRITES(kBindingTileBits, uint tileBits[]);
WRITES(kBindingLightsReached, uint lightsReached[]);

#include "render/lights/light_lists.glsl"

struct TileLight {
  uvec2 tile;
  uint slot;  // kNone for a spare thread.
  uint bit;   // Of its witness, among those of all tiles.
  bool sun;
};

TileLight queuedTileLight() {
  if (queuedPlace() >= min(queues.tileLights.count, queuedLights.length())) return TileLight(uvec2(0), kNone, 0, false);
  uint bit = queuedLights[queuedPlace()], place = bit % (32 * kTileBitWords);
  uvec2 tile = tileOfNumber(bit / (32 * kTileBitWords));
  bool sun = kHasSuns && place >= 32 * kSunWitnessWord;
  return TileLight(tile, sun ? place % 32 : lightIn(LightList(tileListStart(tile) + 1, 0), place), bit, sun);
}

const uint kSamplePixels = 16;

// One in each block of 4 x 4, row and column, so that no upright or level sliver slips between them. Each is far from
// those before it. These are the first points of Sobol's sequence, a nibble for each: sobolPoint() would scramble them.
ivec2 samplePixel(uint i) { return ivec2((((i < 8 ? uvec2(0xE6A2C480u, 0xE62A4C80u) : uvec2(0xF7B3D591u, 0x19D5B37Fu)) >> (4 * (i % 8))) & 15u) ^ uvec2(3, 5)); }
