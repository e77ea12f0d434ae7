#version 460
// Exposes, tone maps and encodes as sRGB.
#include "render/shared/frame.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = kSlotRadiance) uniform sampler2D radianceImage;
layout(binding = kSlotLocal0, rgba8) uniform writeonly image2D picture;
READS(kSlotCounters, Counters counters);

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  vec4 radiance = texelFetch(radianceImage, pixel, 0);
  vec3 color = mix(1.0 - exp(-radiance.rgb * exp2(-counters.exposureEv100) / 1.2), radiance.rgb, radiance.a);
  color = mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
  imageStore(picture, pixel, vec4(color, 1));
}
