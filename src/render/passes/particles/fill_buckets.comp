#version 460
// A thread for each sprite: puts its key into its bucket.
#include "render/passes/particles/probe_grid.glsl"

layout(local_size_x = kParticleGroupSize) in;
READS(kBindingSpriteWork, SpriteWork work);
READS(kBindingLooseSprites, Sprite sprites[]);
WRITES(kBindingSpriteKeys, uvec2 keys[]);

void main() {
  if (gl_GlobalInvocationID.x >= work.spriteCount) return;
  Sprite sprite = sprites[gl_GlobalInvocationID.x];
  keys[work.buckets[bucketOfSprite(sprite)] + sprite.placeInBucket] = sortKeyOf(sprite);
}
