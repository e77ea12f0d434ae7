// Points that are well spread over any square of pixels, in any run of frames: Sobol's sequence in Morton order (Ahmed
// and Wonka, "Screen-Space Blue-Noise Diffusion of Monte Carlo Sampling Error via Hierarchical Ordering of Pixels").
#ifndef SCONCE_SOBOL_GLSL
#define SCONCE_SOBOL_GLSL

#include "render/common/random.glsl"

// Flips each bit by a hash of those below it (Burley, "Practical Hash-based Owen Scrambling").
uint scrambledUpwards(uint bits, uint seed) {
  bits += seed;
  bits ^= bits * 0x6C50B47Cu;
  bits ^= bits * 0xB82F1E52u;
  bits ^= bits * 0xC7AFE638u;
  return bits ^ (bits * 0x8D22F6E6u);
}

uint mortonOf(uvec2 point) {
  point = (point | (point << 8)) & 0x00FF00FFu;
  point = (point | (point << 4)) & 0x0F0F0F0Fu;
  point = (point | (point << 2)) & 0x33333333u;
  point = (point | (point << 1)) & 0x55555555u;
  return point.x | (point.y << 1);
}

// Above 0 and below 1.
vec2 sobolPoint(uint index, uint seed) {
  index = bitfieldReverse(scrambledUpwards(bitfieldReverse(index), hashOf(seed)));
  uint second = index;  // Times Pascal's triangle.
  second ^= (second >> 1) & 0x55555555u;
  second ^= (second >> 2) & 0x33333333u;
  second ^= (second >> 4) & 0x0F0F0F0Fu;
  second ^= (second >> 8) & 0x00FF00FFu;
  second ^= second >> 16;
  return vec2(unitOf(bitfieldReverse(scrambledUpwards(index, hashOf(seed + 1)))), unitOf(bitfieldReverse(scrambledUpwards(second, hashOf(seed + 2)))));
}

vec2 sobolPoint(ivec2 pixel, uint round) { return sobolPoint(mortonOf(uvec2(pixel) % 1024) | (round << 20), 3 * (round >> 12)); }

#endif
