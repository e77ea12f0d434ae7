#version 460
// Shares the samples of faint light along rows, and then down columns, where it adds them to the radiance. Light and
// shadow are filtered apart and then multiplied (Heitz, Hill and McGuire, "Combining Analytic Direct Illumination and
// Stochastic Shadows"). The tent is 16 pixels wide, so it weighs each list alike.
#include "render/passes/deferred/faint_regions.glsl"
#include "render/passes/deferred/faint_sample.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(FaintPush);
layout(binding = kBindingFaintSamples, rgba32ui) uniform restrict readonly uimage2D samples;
layout(binding = kBindingFaintRows, rgba32ui) uniform restrict uimage2D rows;
layout(binding = kBindingRadiance, rgba32f) uniform restrict image2D radianceImage;

const int kRadius = X(256) ? 4 : 8;

// The tile's lines, and as much again at their ends.
const int kLineLength = int(kTileSize) + 16;
shared uvec4 texels[kTileSize][kLineLength];
shared vec4 positions[kTileSize][kLineLength];  // With the packed normal in w; 0 where there is no surface.

void loadLines(ivec2 corner, ivec2 along) {
  [[unroll]] for (int part = 0; part < 2; ++part) {
    uvec2 own = along.x == 1 ? gl_LocalInvocationID.xy : gl_LocalInvocationID.yx;
    int place = int(own.x) + 16 * part;
    ivec2 pixel = corner + along * (place - 8) + along.yx * int(own.y);
    float depth = depthAt(pixel);
    vec4 position = vec4(0);
    if (depth > 0.0) {
      position = vec4(relativePosition(vec2(pixel) + 0.5, distanceAtDepth(depth)), float(packedNormalAt(pixel) + 1));
      texels[own.y][place] = along.x == 1 ? imageLoad(samples, pixel) : imageLoad(rows, pixel);
    }
    positions[own.y][place] = position;
  }
  barrier();
}

FaintSample filterLine(Receiver receiver, uint line, int middle) {
  float footprint = pixelFootprint(receiver.distance);
  FaintSample sum = FaintSample(vec3(0), vec3(0), 0.0, 0.0);
  vec2 weights = vec2(0);
  float open = 1.0;
  // From the middle to one end, and then to the other.
  for (int tap = 0; tap < 2 * kRadius - 1; ++tap) {
    int step = tap < kRadius ? tap : kRadius - 1 - tap;
    if (step == -1) open = 1.0;
    vec4 other = positions[line][middle + step];
    if (other.w == 0.0) continue;
    float height = dot(other.xyz - receiver.position, receiver.faceNormal) / footprint;
    // What stands well in front may be a wall, with another room beyond it.
    if (height > 4.0 * kRadius) open = 0.0;
    float alike = saturate(dot(unpackDirection24(uint(other.w) - 1), receiver.normal));
    float near = open * (kRadius - abs(step)) / (1.0 + square(height * (X(512) ? 2.0 : 0.5)));
    vec2 weight = near * vec2(square(square(square(square(alike)))) + 1e-4, square(square(alike)) + 0.02);
    FaintSample faint = unpackFaintSample(texels[line][middle + step]);
    sum = FaintSample(sum.irradiance + weight.x * faint.irradiance, sum.specular + weight.x * faint.specular,
                      sum.seen + weight.y * faint.seen, sum.all + weight.y * faint.all);
    weights += weight;
  }
  return FaintSample(sum.irradiance / weights.x, sum.specular / weights.x, sum.seen / weights.y, sum.all / weights.y);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), along = push.count == 0 ? ivec2(1, 0) : ivec2(0, 1);
  loadLines(ivec2(gl_WorkGroupID.xy * kTileSize), along);
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  uvec2 own = along.x == 1 ? gl_LocalInvocationID.xy : gl_LocalInvocationID.yx;
  FaintSample faint = FaintSample(vec3(0), vec3(0), 0.0, 0.0);
  if (faintBelowAt(pixel) > 0.0) faint = filterLine(receiverAt(pixel, depth), own.y, int(own.x) + 8);
  if (push.count == 0) {
    imageStore(rows, pixel, packFaintSample(faint));
  } else if (faint.seen > 0.0) {
    SurfacePoint surface = surfaceAt(pixel);
    vec3 radiance = (surface.color * (1.0 - surface.metallic) / kPi * faint.irradiance + faint.specular) * (faint.seen / faint.all);
    if (!surface.unlit) imageStore(radianceImage, pixel, min(imageLoad(radianceImage, pixel) + vec4(radiance, 0), kHuge));
  }
}
