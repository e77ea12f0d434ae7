#version 460
// The mean logarithm of the luminance of a grid of pixels, and the exposure that follows.
#include "render/shared/frame.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant) uniform Push {
  bool automatic;
  float ev100;
};
layout(binding = kSlotRadiance) uniform sampler2D radianceImage;
WRITES(kSlotCounters, Counters counters);

shared int logSum, count;

void main() {
  if (gl_LocalInvocationIndex == 0) logSum = count = 0;
  barrier();
  for (uint i = 0; i < 16; ++i) {
    vec4 radiance = texelFetch(radianceImage, ivec2((gl_LocalInvocationID.xy * 4 + uvec2(i % 4, i / 4)) * frame.size / 64), 0);
    if (luminance(radiance.rgb) <= 0.0 || radiance.a != 0.0) continue;
    atomicAdd(logSum, int(log2(luminance(radiance.rgb)) * 256.0));
    atomicAdd(count, 1);
  }
  barrier();
  if (gl_LocalInvocationIndex != 0) return;
  counters.meteredLuminance = exp2(float(logSum) / 256.0 / max(count, 1));
  counters.exposureEv100 = automatic ? log2(counters.meteredLuminance * 8.0) : ev100;
}
