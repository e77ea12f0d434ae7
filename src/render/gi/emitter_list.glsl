#ifndef SCONCE_EMITTER_LIST_GLSL
#define SCONCE_EMITTER_LIST_GLSL

#include "render/gi/cache.glsl"
#include "render/gpu_scene/scene.glsl"

WRITES(kBindingCacheWork, CacheWork cacheWork; CellClaim claims[]);

// Emitters that share a slot of the list bid for it. It goes to one that a ray has `hit`, and then to the brightest at
// the eye.
void bidForEmitter(uint instance, bool hit) {
  vec3 halfSize = instances[instance].halfSize, offset = instances[instance].center - frame.eye;
  float lux = largest(materials[instances[instance].material].emissive) * dot(halfSize, halfSize.yzx) / (dot(offset, offset) + square(4.0 * cache.nearest));
  uint bid = (hit ? kBidOfAHit : 0) | (floatBitsToUint(lux) >> 23) * kMaxInstances | instance, place = instance % kListedEmitters;
  if (lux > 1e-30 && cacheWork.emitterBids[place] < bid) atomicMax(cacheWork.emitterBids[place], bid);
}

#endif
