// Occlusion is kept at half size, for the even pixels. A texel holds its pixel's distance, and in four bytes its
// normal and its ambient occlusion.
#include "render/passes/ambient/ambient_pass_types.h"
#include "render/passes/gbuffer/gbuffer.glsl"

uvec4 packOcclusion(float distance, vec3 normal, float open) {
  return uvec4(floatBitsToUint(distance), packUnorm4x8(vec4(0.5 + 0.5 * normal, open)), 0, 0);
}

uvec4 skyOcclusion() { return packOcclusion(kHuge, vec3(0), 1.0); }

ivec2 lastOcclusionTexel() { return ivec2(frame.size - 1) / 2; }

// The ambient occlusion of a texel times its weight, and the weight, which falls as the texel leaves the receiver's
// plane or turns away from it. So a groove does not stain the floor beside it.
vec2 weighOcclusion(usampler2D image, ivec2 texel, Receiver receiver) {
  const float kTolerancePixels = 4.0;
  texel = clamp(texel, ivec2(0), lastOcclusionTexel());
  uvec2 bits = texelFetch(image, texel, 0).xy;
  vec4 bytes = unpackUnorm4x8(bits.y);
  vec3 offset = relativePosition(vec2(2 * texel) + 0.5, uintBitsToFloat(bits.x)) - receiver.position;
  float tolerance = kTolerancePixels * frame.pixelSize * spreadAt(receiver.distance);
  float inPlane = saturate(1.0 - abs(dot(offset, receiver.faceNormal)) / tolerance);
  float alike = saturate(3.0 * dot(2.0 * bytes.xyz - 1.0, receiver.faceNormal) - 2.0);
  return vec2(bytes.w, 1) * (inPlane * (alike + 0.01) + 1e-4);
}
