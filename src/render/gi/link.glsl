// What one of a cell's rays has hit, in two words. Each cell has all its first words, and then all its second.
//
//     first   the cell there, or its own if there is none; over that the albedo
//     second  0; or a direction to the sky; or an emissive material, with the share of its emission
//
// Colours have a few bits, and are rounded at random, which is right on average. Last come the rays that were aimed at
// emitters, each a material and the packed share of its emission.
#include "render/common/random.glsl"
#include "render/gi/cache.glsl"

const uint kLinkToSky = 1u << 31;

uint packLink(uint slot, vec3 albedo, float random) {
  uvec3 steps = uvec3(albedo * vec3(31, 31, 15) + random);
  return slot | ((steps.r | (steps.g << 5) | (steps.b << 10)) << kCellBits);
}
uint slotOfLink(uint word) { return word % (1u << kCellBits); }
vec3 albedoOfLink(uint word) { return vec3((uvec3(word) >> (kCellBits + uvec3(0, 5, 10))) & 31u) / vec3(31, 31, 15); }

uint packEmitter(uint material, vec3 share, float random) {
  uvec3 steps = uvec3(min(share, 1.0) * 15.0 + random);
  return material < kLinkToSky >> 12 ? (material << 12) | steps.r | (steps.g << 4) | (steps.b << 8) : 0;
}
uint materialOfEmitter(uint word) { return word >> 12; }
vec3 shareOfEmitter(uint word) { return vec3((uvec3(word) >> uvec3(0, 4, 8)) & 15u) / 15.0; }
