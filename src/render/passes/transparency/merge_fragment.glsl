// What a fragment does in the two further draws of merging.glsl.
#include "render/passes/transparency/merging.glsl"

// An atomic insertion sort: each slot keeps the nearer of two depths, and passes the other on.
void offerDepth(uint merged, uint depth) {
  if (depth <= fragments[merged].next) return;
  for (uint rank = 0; rank + 1 < transparencyWork.layerCount && depth != 0; ++rank)
    depth = min(atomicMax(fragments[holderOfDepth(merged, rank)].first[rank % 4], depth), depth);
  atomicMax(fragments[merged].next, depth);
}

void addLight(uint merged, vec4 light) {
  uint channel = 0;
  do {
    uint seen = mergedLight[merged][channel];
    bool added = light[channel] == 0.0 || atomicCompSwap(mergedLight[merged][channel], seen, floatBitsToUint(uintBitsToFloat(seen) + light[channel])) == seen;
    channel += uint(added);
  } while (channel < 4);
}

// `maps` are those of transmission and thickness. Merged glass tints, but neither bends nor mirrors.
void mergeFragment(uint merged, SurfacePoint surface, float alpha, vec2 maps, vec3 normal, uint depth) {
  const float kMinThrough = 3e-4;
  uint m = surface.material;
  float clear = surface.unlit ? 0.0 : materials[m].transmission * maps.x * (1.0 - surface.metallic);
  vec3 tint = surface.color * clear * (1.0 - materials[m].f0) * exp(-materials[m].absorption * (materials[m].thickness * maps.y));
  vec3 through = (materials[m].flags & kMaterialAdditive) != 0 ? vec3(1) : clamp(mix(vec3(1), tint, alpha), kMinThrough, 1.0);
  // With this weight, layers that are alike sum to just what they would compose to.
  vec3 opticalDepth = -log(through), weight = alpha * mix(opticalDepth / max(1.0 - through, 1e-3), vec3(1), greaterThan(through, vec3(0.999)));
  uvec3 depthSteps = uvec3(opticalDepth * kMergedSteps + 0.5);
  uvec3 albedoSteps = surface.unlit ? uvec3(0) : uvec3(min(surface.color, 1.0) * weight * ((1.0 - clear) * kMergedSteps) + 0.5);
  // Past this nothing more can show, and the sums must not wrap.
  if (all(lessThan(fragments[merged].first.xyz, uvec3(1u << 30)))) {
    [[unroll]] for (int i = 0; i < 3; ++i) atomicAdd(fragments[merged].first[i], depthSteps[i]);
    atomicAdd(fragments[merged].first.w, albedoSteps.r);
    atomicAdd(fragments[merged].second.x, albedoSteps.g);
    atomicAdd(fragments[merged].second.y, albedoSteps.b);
    addLight(merged, surface.unlit ? vec4(surface.color * weight, weight.g) : vec4(surface.emissive * weight, 0));
  }
  if (depth != fragments[merged].next) return;
  atomicMax(mergedFronts[merged].x, packDirection24(normal));
  atomicMax(mergedFronts[merged].y, surface.instance);
}
