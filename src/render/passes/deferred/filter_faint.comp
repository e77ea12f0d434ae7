#version 460
// Shares the samples of faint light along rows, and then down columns, where it adds them to the radiance. Light and
// shadow are filtered apart and then multiplied (Heitz, Hill and McGuire, "Combining Analytic Direct Illumination and
// Stochastic Shadows"). The light's tent is 16 pixels wide, so it weighs each list alike; the shadow's is twice that.
#include "render/common/radiance_image.glsl"
#include "render/passes/deferred/faint_regions.glsl"
#include "render/passes/deferred/faint_sample.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(FaintPush);
layout(binding = kBindingFaintSamples) uniform usampler2D source;
layout(binding = kBindingFaintRows, rgba32ui) uniform writeonly uimage2D rows;
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;

const int kLightRadius = 8, kShadowRadius = 16;
const float kRidge = 10.0;  // The regression's regularisation, in square pixels.

// The tile's lines, with a tile's length more at either end. A software driver fetches texels instead, which is far
// faster there.
shared uvec4 texels[3 * kTileSize * kTileSize];
shared uvec4 surfaces[3 * kTileSize * kTileSize];  // The bits of a position, a normal in bytes and `kindOf`: 0 with no surface.

// The stride in shared memory between the pixels of a line. Neighbouring threads thus read neighbouring words.
int strideOf(ivec2 along) { return along.x == 1 ? 1 : int(kTileSize); }
int ownPlace(ivec2 along) { return int(gl_LocalInvocationID.y * kTileSize * (along.x == 1 ? 3 : 1) + gl_LocalInvocationID.x) + 16 * strideOf(along); }

// What comes through a translucent surface must not be shared with the wall beside it.
uint kindOf(Receiver receiver) { return layeredPointOf(receiver).translucent == kNone ? 1 : 2; }

void fetchTap(ivec2 pixel, out uvec4 surface, out uvec4 texel) {
  ivec2 inside = clamp(pixel, ivec2(0), ivec2(frame.size) - 1);
  float depth = texelFetch(depthImage, inside, 0).x;
  Receiver receiver = receiverAt(inside, depth);
  bool shown = depth > 0.0 && inside == pixel;
  surface = shown ? uvec4(floatBitsToUint(receiver.position), packUnorm4x8(vec4(0.5 * receiver.normal + 0.5, 0)) | (kindOf(receiver) << 24)) : uvec4(0);
  texel = shown ? texelFetch(source, inside, 0) : uvec4(0);
}

void loadLines(ivec2 along) {
  [[unroll]] for (int part = -1; part <= 1; ++part) {
    int place = ownPlace(along) + 16 * part * strideOf(along);
    fetchTap(ivec2(gl_GlobalInvocationID.xy) + 16 * part * along, surfaces[place], texels[place]);
  }
  barrier();
}

void readTap(ivec2 along, int step, out uvec4 surface, out uvec4 texel) {
  if (kSoftware) {
    fetchTap(ivec2(gl_GlobalInvocationID.xy) + step * along, surface, texel);
  } else {
    surface = surfaces[ownPlace(along) + step * strideOf(along)];
    texel = texels[ownPlace(along) + step * strideOf(along)];
  }
}

FaintSample filterLine(Receiver receiver, ivec2 along) {
  vec3 up = receiver.faceNormal / pixelFootprint(receiver.distance), normal = receiver.normal * (2.0 / 255.0);
  float normalOffset = dot(receiver.normal, vec3(1));
  FaintSample sum = FaintSample(vec3(0), vec3(0), 0.0, 0.0);
  uint kind = kindOf(receiver);
  vec2 weights = vec2(0);
  vec3 moments = vec3(0);  // Of `all` by the step and its square, and of `seen` by the step.
  int side = -1;
  do {
    float open = 1.0;
    [[unroll]] for (int step = 0; step < kShadowRadius; ++step) {
      uvec4 surface, texel;
      readTap(along, side * step, surface, texel);
      float height = dot(uintBitsToFloat(surface.xyz) - receiver.position, up);  // Pixels.
      bool wallAfter = ((along.x == 1 ? texel.z : texel.w) & kWallBit) != 0;
      // What stands well in front may be a wall, with another room beyond it.
      if ((surface.w != 0 && height > 32.0) || (side < 0 && step > 0 && wallAfter)) open = 0.0;
      float alike = square(square(saturate(dot(vec3(uvec3(surface.w, surface.w >> 8, surface.w >> 16) & 255u), normal) - normalOffset)));
      float near = (surface.w >> 24 != kind ? 0.0 : step == 0 ? 0.5 : open) / (1.0 + square(height * 0.9));
      if (side > 0 && wallAfter) open = 0.0;
      FaintSample faint = unpackFaintSample(texel);
      float weight = near * (alike + 0.005) * (kShadowRadius + 4 - step);
      sum.seen += weight * faint.seen;
      sum.all += weight * faint.all;
      weights.y += weight;
      moments += weight * (side * step) * vec3(faint.all, faint.all * (side * step), faint.seen);
      if (step >= kLightRadius) continue;
      weight = near * (square(square(alike)) + 1e-4) * (kLightRadius - step);
      sum.irradiance += weight * faint.irradiance;
      sum.specular += weight * faint.specular;
      weights.x += weight;
    }
  } while ((side += 2) <= 1);
  // Near an edge the taps lie to one side, so a line is fitted through them, by ridge regression.
  moments /= max(sum.all, 1e-30);
  float share = sum.seen / max(sum.all, 1e-30), slope = (moments.z - share * moments.x) / (moments.y - square(moments.x) + kRidge);
  if (sum.seen > 0.0) sum.seen = saturate(share - slope * moments.x) * sum.all;
  return FaintSample(sum.irradiance / weights.x, sum.specular / weights.x, sum.seen / weights.y, sum.all / weights.y);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), along = push.round == 0 ? ivec2(1, 0) : ivec2(0, 1);
  if (!kSoftware) loadLines(along);
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  FaintSample faint = FaintSample(vec3(0), vec3(0), 0.0, 0.0);
  if (faintBelowAt(pixel) > 0.0) faint = filterLine(receiverAt(pixel, depth), along);
  if (push.round == 0) {
    imageStore(rows, pixel, packFaintSample(faint) | uvec4(0, 0, 0, texelFetch(source, pixel, 0).w & kWallBit));
  } else if (faint.seen > 0.0) {
    SurfacePoint surface = surfaceAt(pixel);
    vec3 radiance = (surface.color * (1.0 - surface.metallic) / kPi * faint.irradiance + faint.specular) * (faint.seen / faint.all);
    if (!surface.unlit) storeRadiance(radianceImage, pixel, loadRadiance(radianceImage, pixel) + vec4(radiance, 0));
  }
}
