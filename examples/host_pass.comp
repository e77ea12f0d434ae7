#version 460
// The host's own post pass: glowing outlines where depth jumps. They go into radiance, and so they bloom.

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform image2D radiance;
layout(binding = 1) uniform sampler2D depth;
layout(binding = 2) uniform Exposure { float exposure; };

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel + 1, imageSize(radiance)))) return;
  float here = texelFetch(depth, pixel, 0).x, beside = texelFetch(depth, pixel + 1, 0).x;
  if (abs(here - beside) > 0.05 * max(here, beside)) imageStore(radiance, pixel, vec4(vec3(0.5, 4, 6) / exposure, 0));
}
