// Two habits make the hot shaders several times faster on lavapipe, and cost a GPU nothing.
//
// It loads from a storage buffer a word and a lane at a time, but fetches texels as vectors: so hot records have
// accessors that fetch when kSoftware is set.
//
// It takes no branch but the one that repeats a loop, and so runs all other code with lanes masked. A loop that tests
// at its top runs once more than it must, and nested ones multiply that: so hot loops test at the bottom.
#ifndef SCONCE_SOFTWARE_GLSL
#define SCONCE_SOFTWARE_GLSL

#include "render/common/language.h"

layout(constant_id = kSoftwareConstantId) const bool kSoftware = false;

// The buffer in a slot, as texels of four words.
#define FETCHES(slot, name) layout(binding = slot + 128) uniform usamplerBuffer name

uvec4 fetchWords(usamplerBuffer texels, uint index) { return texelFetch(texels, int(index)); }
vec4 fetchFloats(usamplerBuffer texels, uint index) { return uintBitsToFloat(fetchWords(texels, index)); }

uvec2 fetchPair(usamplerBuffer texels, uint index) {
  uvec4 words = fetchWords(texels, index / 2);
  return index % 2 == 0 ? words.xy : words.zw;
}

uint fetchWord(usamplerBuffer texels, uint index) {
  uvec2 pair = fetchPair(texels, index / 2);
  return index % 2 == 0 ? pair.x : pair.y;
}

#endif
