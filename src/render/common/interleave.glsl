// Interleaved sampling (Keller and Heidrich): each block of 4 x 4 pixels shares one set of samples. A 7 x 7 tent filter
// weighs all 16 equally, so their pattern leaves no noise.
#ifndef SCONCE_INTERLEAVE_GLSL
#define SCONCE_INTERLEAVE_GLSL

// Bayer's matrix.
uint rankOf(ivec2 place) {
  uvec2 bits = uvec2(place.x ^ place.y, place.y);
  return 8 * (bits.x & 1u) + 4 * (bits.y & 1u) + (bits.x & 2u) + ((bits.y >> 1) & 1u);
}

// Sample `number` of a place's `count`. Those of 16 places make a lattice over the unit square, which `round` moves.
vec2 latticePoint(ivec2 place, uint number, uint count, uint round) {
  vec2 jitter = fract(0.5 + vec2(0.7548777, 0.5698403) * round);
  float index = 16 * number + (rankOf(place) + 7 * round) % 16;
  return vec2((index + jitter.x) / (16 * count), fract(0.618034 * index + jitter.y));
}

const int kTentTaps = 49;
ivec2 tentStep(int tap) { return ivec2(tap % 7, tap / 7) - 3; }
float tentWeight(ivec2 step) { return (4 - abs(step.x)) * (4 - abs(step.y)); }

// Past an edge of the image, the nearest pixel with the same rank is used.
ivec2 keptWithin(ivec2 place, ivec2 size) {
  return clamp(place + 4 * (ivec2(lessThan(place, ivec2(0))) - ivec2(greaterThanEqual(place, size))), ivec2(0), size - 1);
}

#endif
