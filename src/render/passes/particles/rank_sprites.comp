#version 460
// A thread for each sprite: counts the nearer ones in its bucket to find its place, and gives it probes and tiles.
#define WRITES_TILE_MASKS
#include "render/common/tile_masks.glsl"
#include "render/passes/particles/probe_grid.glsl"

layout(local_size_x = kParticleGroupSize) in;
PUSH(SpritePush);
WRITES(kBindingSpriteWork, SpriteWork work);
READS(kBindingLooseSprites, Sprite looseSprites[]);
READS(kBindingSpriteKeys, uvec2 keys[]);
WRITES(kBindingSprites, Sprite sprites[]);
WRITES(kBindingProbeOwners, uint probeOwners[]);

void main() {
  if (gl_GlobalInvocationID.x >= work.spriteCount) return;
  Sprite sprite = looseSprites[gl_GlobalInvocationID.x];
  uvec2 key = sortKeyOf(sprite);
  uint bucket = bucketOfSprite(sprite), rank = work.buckets[bucket], end = work.buckets[bucket + 1];
  for (uint first = rank; first < end; first += 8) {
    [[unroll]] for (uint i = 0; i < 8; ++i) {
      uvec2 other = keys[min(first + i, end - 1)];
      rank += uint(first + i < end && (other.x < key.x || (other.x == key.x && other.y < key.y)));
    }
  }
  uint count = layProbes(sprite, work.coarseness);
  sprite.firstProbe = atomicAdd(work.probeCount, count);
  uint probe = sprite.firstProbe, wholeGroups = (probe + kProbesPerGroup - 1) / kProbesPerGroup * kProbesPerGroup;
  for (; probe < min(sprite.firstProbe + count, kMaxProbes); probe += probe < wholeGroups ? 1 : kProbesPerGroup) probeOwners[probe] = rank;
  sprite.firstProbe = min(sprite.firstProbe, kMaxProbes - count);
  sprites[rank] = sprite;
  addToTiles(rank, push.maskWords, sprite.bounds.xy, sprite.bounds.zw);
}
