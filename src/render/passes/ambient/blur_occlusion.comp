#version 460
// Averages 4 x 4 texels of occlusion along each surface.
#include "render/passes/ambient/occlusion.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = kBindingNoisyOcclusion) uniform usampler2D noisyImage;
layout(binding = kBindingOcclusion, rg32ui) uniform writeonly uimage2D smoothImage;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThan(texel, lastOcclusionTexel()))) return;
  float depth = depthAt(2 * texel);
  uvec4 bits = skyOcclusion();
  if (depth > 0.0) {
    Receiver receiver = receiverAt(2 * texel, depth);
    vec2 sum = vec2(0);
    [[unroll]] for (int i = 0; i < 16; ++i) {
      sum += weighOcclusion(noisyImage, texel + ivec2(i % 4, i / 4) - 1, receiver);
    }
    bits = packOcclusion(receiver.distance, receiver.faceNormal, sum.x / sum.y);
  }
  imageStore(smoothImage, texel, bits);
}
