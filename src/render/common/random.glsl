#ifndef SCONCE_RANDOM_GLSL
#define SCONCE_RANDOM_GLSL

// The PCG permutation (Jarzynski and Olano, "Hash Functions for GPU Rendering").
uint hashOf(uint value) {
  uint state = value * 747796405u + 2891336453u, word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
  return (word >> 22) ^ word;
}

uint hashOf(ivec2 pixel, uint seed) { return hashOf(uint(pixel.x | (pixel.y << 16)) + hashOf(seed)); }

// Above 0 and below 1.
float unitOf(uint hash) { return (float(hash >> 9) + 0.5) / 8388608.0; }

// Of several things, the one with the least key is chosen in proportion to its weight, in whatever order they come
// (Efraimidis and Spirakis, "Weighted Random Sampling with a Reservoir").
float choiceKey(uint hash, float weight) { return -log2(unitOf(hash)) / weight; }

#endif
