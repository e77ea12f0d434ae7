// Two habits make the hot shaders several times faster on lavapipe, and cost a GPU nothing.
//
// It loads from a storage buffer a word and a lane at a time, but fetches texels as vectors: so hot records have
// accessors that fetch when kSoftware is set.
//
// It branches only to repeat a loop, and runs all other code with lanes masked. A loop that tests at its top runs its
// body once more than it must, and nested ones multiply that: so hot loops test at the bottom. Mesa 22.3 also goes on
// computing for lanes that have left a loop: scripts/check_loops.py finds the results that this would overwrite.
#ifndef SCONCE_SOFTWARE_GLSL
#define SCONCE_SOFTWARE_GLSL

#include "render/common/bindings.h"

layout(constant_id = kSoftwareConstantId) const bool kSoftware = false;

// The buffer at a binding, as texels of four words.
#define FETCHES(number, name) layout(binding = number + kTexelAlias) uniform usamplerBuffer name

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

// Each takes the next field of a record that starts at `texel`. `word` is a constant once they are inlined, and the
// compiler merges the fetches of one texel.
uvec4 takeWords(usamplerBuffer texels, uint texel, inout uint word, uint count) {
  uvec4 words = fetchWords(texels, texel + word / 4);
  uint lane = word % 4;
  word += count;
  return lane == 0 ? words : lane == 1 ? words.yzww : lane == 2 ? words.zwww : words.wwww;
}
#define TAKES(Type, count, convert) \
  void take(usamplerBuffer texels, uint texel, inout uint word, out Type field) { field = Type(convert(takeWords(texels, texel, word, count))); }
TAKES(uint, 1, uvec4)
TAKES(float, 1, uintBitsToFloat)
TAKES(vec3, 3, uintBitsToFloat)
TAKES(vec4, 4, uintBitsToFloat)
#define TAKES_EACH(Type, count) \
  void take(usamplerBuffer texels, uint texel, inout uint word, out Type field) { [[unroll]] for (int i = 0; i < count; ++i) take(texels, texel, word, field[i]); }
TAKES_EACH(mat3x4, 3)
TAKES_EACH(uint[8], 8)

// Defines `Type name(uint index)` for an array of SHARED_RECORDs, each a whole number of texels.
#define TAKE_FIELD(Type, name) take(texels, texel, word, record.name);
#define RECORD_ACCESSOR(Type, FIELDS, name, array, arrayTexels) \
  Type name##Fetched(usamplerBuffer texels, uint index) {       \
    uint texel = index * (kSizeOf##Type / 16), word = 0;       \
    Type record;                                                \
    FIELDS(TAKE_FIELD)                                          \
    return record;                                              \
  }                                                             \
  Type name(uint index) {                                       \
    if (kSoftware) return name##Fetched(arrayTexels, index);    \
    return array[index];                                        \
  }

#endif
