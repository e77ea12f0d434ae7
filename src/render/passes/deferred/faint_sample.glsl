// A pixel's estimate of its faint lights, as a texel of four words.
#include "render/common/packing.glsl"

struct FaintSample {
  vec3 irradiance;  // Lux, for the diffuse lobe. Both ignore shadows.
  vec3 specular;    // Nits.
  float seen, all;  // The ratio estimator of the shadow: visible over total light.
};

// Set in z if a wall parts the pixel from the next to its right, and in w if from the next below.
const uint kWallBit = 1u << 31;

uvec4 packFaintSample(FaintSample faint) {
  return uvec4(packRadiance(faint.irradiance), packRadiance(faint.specular), floatBitsToUint(vec2(faint.seen, faint.all)));
}

FaintSample unpackFaintSample(uvec4 texel) {
  return FaintSample(unpackRadiance(texel.x), unpackRadiance(texel.y), uintBitsToFloat(texel.z & ~kWallBit), uintBitsToFloat(texel.w & ~kWallBit));
}
