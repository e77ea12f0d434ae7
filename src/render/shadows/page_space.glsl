// The geometry of pages: cube faces, clipmap levels, and how depth is stored. It knows nothing of the camera.
#ifndef SCONCE_PAGE_SPACE_GLSL
#define SCONCE_PAGE_SPACE_GLSL

#include "render/shadows/shadow_types.h"
#include "render/common/math.glsl"

// Faces follow the world's axes for spots as for points, so no direction is special.
int faceOf(vec3 v) {
  vec3 size = abs(v);
  if (size.x >= size.y && size.x >= size.z) return v.x < 0.0 ? 1 : 0;
  return size.y >= size.z ? (v.y < 0.0 ? 3 : 2) : (v.z < 0.0 ? 5 : 4);
}

// A rotation that turns the face's axis to +Z.
vec3 toFace(vec3 v, int face) {
  vec3 turned = face < 2 ? v.yzx : face < 4 ? v.zxy : v;
  return (face & 1) != 0 ? vec3(-turned.x, turned.y, -turned.z) : turned;
}

// Likewise for a directional light, as `v * result` (Duff et al., "Building an Orthonormal Basis, Revisited").
mat3 sunBasis(vec3 d) {
  float s = d.z >= 0.0 ? 1.0 : -1.0;
  precise float a = -1.0 / (s + d.z), b = d.x * d.y * a;
  precise mat3 basis = mat3(vec3(1.0 + s * d.x * d.x * a, s * b, -s * d.x), vec3(b, s + d.y * d.y * a, -d.y), d);
  return basis;
}

float powerOfTwo(int exponent) { return intBitsToFloat((exponent + 127) << 23); }

// Depth is stored as reversed depth, which is linear across a triangle and grows towards the light.
//
// For a cube face it is cubeDepthScale / z, as a float with 4 bits of exponent and 12 of mantissa. For a clipmap level
// it is in eighths of a texel, within a window of depth that follows the camera in steps.
float cubeDepthScale(float shadowRange) { return 2.0 * shadowRange; }
const float kSunStepsPerTexel = 8.0;
const float kSunWindowStride = 2048.0;  // Texels.

float sunDepth(float depthInTexels, int window) {
  return ((float(window) + 0.5) * kSunWindowStride - depthInTexels) * kSunStepsPerTexel + 32768.0;
}

// Rounds away from the light, so that a surface never shadows itself for lack of bits.
uint packPageDepth(float depth, bool sun) {
  return sun ? uint(clamp(depth, 0.0, 65535.0)) : (floatBitsToUint(clamp(depth, 1.0, 65535.0)) - 0x3F800000u) >> 11;
}
float unpackPageDepth(uint bits, bool sun) { return sun ? float(bits) : uintBitsToFloat((bits << 11) + 0x3F800000u); }

// In texels.
ivec2 pageCorner(uint page) { return ivec2(page % kAtlasColumns, page / kAtlasColumns) * kPageTexels; }
ivec2 packedFaceCorner(int face) { return ivec2(face % 3, face / 3) * kPackedTexels; }

#endif
