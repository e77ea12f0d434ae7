// Occlusion is kept at half size, for the even pixels. A texel holds its pixel's distance, with the openness in place
// of the lowest 8 bits.
#include "render/shared/gbuffer.glsl"

uint packOcclusion(float distance, float open) { return floatBitsToUint(distance) & ~255u | uint(saturate(open) * 255.0 + 0.5); }

ivec2 lastOcclusionTexel() { return ivec2(frame.size - 1) / 2; }

// The openness of a texel times its weight, and the weight, which falls as the texel leaves the receiver's plane.
vec2 weighOcclusion(usampler2D image, ivec2 texel, Receiver receiver) {
  const float kTolerancePixels = 5.0;
  texel = clamp(texel, ivec2(0), lastOcclusionTexel());
  uint bits = texelFetch(image, texel, 0).x;
  vec3 offset = relativePosition(vec2(2 * texel) + 0.5, uintBitsToFloat(bits)) - receiver.position;
  float tolerance = kTolerancePixels * frame.pixelSize * spreadAt(receiver.distance);
  return vec2(float(bits & 255u) / 255.0, 1) * max(1.0 - abs(dot(offset, receiver.faceNormal)) / tolerance, 1e-3);
}
