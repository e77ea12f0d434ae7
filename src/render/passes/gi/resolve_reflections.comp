#version 460
// A workgroup for each queued tile: shares the rays of glossy pixels, blends them with the last frames', and adds them
// to the radiance. The history follows the mirror image, and is clamped to the samples around it, as in TAA.
#include "render/common/queue.glsl"
#include "render/common/radiance_image.glsl"
#include "render/passes/gi/reflection_sample.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(ReflectionPush);
READS(kBindingReflectionWork, ReflectionWork work);
READS(kBindingReflectionQueue, uint queued[]);
READS(kBindingSharpSamples, uvec2 sharpSamples[]);
READS(kBindingGlossySamples, uvec4 glossySamples[]);
READS(kBindingOldReflections, uvec2 oldReflections[]);
WRITES(kBindingReflections, uvec2 reflections[]);
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;

// Three halves with one more exponent; how many frames it holds; and the low bits of the round that wrote it.
uvec2 packHistory(vec3 radiance, float frames) {
  uint exponent = clamp(floatBitsToUint(largest(radiance)) >> 23, 16, 240);
  radiance *= uintBitsToFloat((254 - exponent) << 23);
  return uvec2(packHalf2x16(radiance.rg), packHalf2x16(vec2(radiance.b, 0)) | (exponent << 16) | (uint(frames + 0.5) << 24) | (push.round << 29));
}

vec4 unpackHistory(uvec2 words) {
  vec3 radiance = vec3(unpackHalf2x16(words.x), unpackHalf2x16(words.y).x) * uintBitsToFloat(((words.y >> 16) & 255u) << 23);
  return vec4(radiance, (words.y >> 29) == (push.round - 1) % 8 ? (words.y >> 24) & 31u : 0);
}

// In units of `scale`, so that squares stay finite.
struct Moments {
  vec3 sum, squares;
  float weight, inverseDistance;
};

void add(inout Moments moments, uvec2 brought, float weight, float scale) {
  vec3 radiance = min(unpackRadiance(brought.x) / scale, 1e12);
  if (brought.y != 0 && weight > 0.0) {
    moments = Moments(moments.sum + weight * radiance, moments.squares + weight * square(radiance), moments.weight + weight,
                      moments.inverseDistance + weight / uintBitsToFloat(brought.y));
  }
}

float depthWeight(Receiver receiver, vec2 point, float distance) {
  vec3 offset = relativePosition(point, distance) - receiver.position;
  float footprint = pixelFootprint(receiver.distance), slope = 1.0 / max(dot(receiver.faceNormal, towardsEye(receiver.position)), 0.1);
  return saturate(2.0 - abs(dot(offset, receiver.faceNormal)) / (footprint * (1.0 + slope) + 0.1 * length(offset)));
}

Moments sharpMoments(ivec2 pixel, Receiver receiver, float scale) {
  Moments moments = Moments(vec3(0), vec3(0), 0.0, 0.0);
  [[unroll]] for (int i = 0; i < 9; ++i) {
    ivec2 other = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(frame.size) - 1);
    add(moments, sharpSamples[sharpPlace(other)], depthWeight(receiver, vec2(other) + 0.5, distanceAtDepth(depthAt(other))), scale);
  }
  return moments;
}

Moments glossyMoments(ivec2 pixel, Receiver receiver, Lobe lobe, float scale) {
  Moments moments = Moments(vec3(0), vec3(0), 0.0, 0.0);
  // The pixels of a 2 x 2 take different taps, which their history and TAA then blend.
  int stride = lobe.roughness * frame.size.y > 200.0 ? 2 : 1;
  bool swapped = (pixel.x + pixel.y + push.round) % 2 == 0;
  [[unroll]] for (int i = 0; i < 25; ++i) {
    ivec2 step = ivec2(i % 5, i / 5) - 2;
    if (abs(step.x) + abs(step.y) > 2 && step.x * step.y != 2) continue;
    ivec2 quad = clamp(pixel / 2 + step * ivec2(swapped ? -stride : stride, stride), ivec2(0), ivec2(frame.size - 1) / 2);
    uvec4 brought = glossySamples[glossyPlace(quad)];
    float bend = 1.0 - dot(unpackDirection24(brought.w), lobe.normal), alpha = square(lobe.roughness);
    float weight = depthWeight(receiver, vec2(2 * quad + 1), uintBitsToFloat(brought.z)) * saturate(1.5 - 8.0 * abs(unpackTopByte(brought.w) - lobe.roughness)) /
                   ((1.0 + square(bend / (square(alpha) + 2e-3))) * (1.0 + 0.25 * dot(vec2(step), vec2(step))));
    add(moments, brought.xy, weight + (i == 12 ? 1e-4 : 0.0), scale);
  }
  return moments;
}

vec2 previousPlace(vec3 position) {
  vec4 clip = frame.previousClipFromRelative * vec4(position, 1);
  return clip.xy / max(clip.w, 1e-6) * 0.5 * vec2(frame.size);
}

// The mean, and how many frames it holds.
vec4 historyAt(vec2 point) {
  vec4 sum = vec4(0);
  float total = 1e-9;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    ivec2 pixel = ivec2(floor(point)) + ivec2(i % 2, i / 2);
    ivec2 inside = clamp(pixel, ivec2(0), ivec2(frame.previousSize) - 1);
    vec4 old = unpackHistory(oldReflections[inside.y * frame.previousSize.x + inside.x]);
    vec2 shares = 1.0 - abs(point - vec2(pixel));
    if (old.w == 0.0 || pixel != inside) continue;
    sum += shares.x * shares.y * old;
    total += shares.x * shares.y;
  }
  return vec4(sum.rgb / total, sum.w);
}

void main() {
  if (queuedGroup() >= work.tiles.count) return;
  uint tile = queued[queuedGroup()];
  ivec2 pixel = ivec2(uvec2(tile & 0xFFFFu, tile >> 16) * kTileSize + compactOrder(gl_LocalInvocationIndex));
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  vec4 radiance = loadRadiance(radianceImage, pixel);
  Receiver receiver = receiverAt(pixel, depth);
  TracedLobe traced = tracedLobeAt(pixel, receiver);
  if (radiance.a != 0.0 || traced.weight == vec3(0)) return;

  bool sharp = traced.lobe.roughness < kSharpRoughness;
  uvec2 own = sharp ? sharpSamples[sharpPlace(pixel)] : glossySamples[glossyPlace(pixel / 2)].xy;
  float scale = largest(unpackRadiance(own.x)) + largest(radiance.rgb) + 1e-9;
  Moments moments = sharp ? sharpMoments(pixel, receiver, scale) : glossyMoments(pixel, receiver, traced.lobe, scale);
  if (moments.weight == 0.0) return;
  vec3 mean = moments.sum / moments.weight, spread = 1.5 * sqrt(max(moments.squares / moments.weight - square(mean), 0.0));
  vec3 latest = sharp ? unpackRadiance(own.x) : mean * scale;

  // The virtual image is reprojected. That of a curved or a rough mirror is close behind its surface.
  float behind = min(sharp ? uintBitsToFloat(own.y) : moments.weight / moments.inverseDistance, 1e3 * receiver.distance);
  behind *= (receiver.bulge > 0.0 ? 0.02 : 1.0) * (1.0 - smoothstep(0.15, 0.5, traced.lobe.roughness));
  vec2 motion = previousPoint(pixel, depth) + frame.jitter - 0.5 - vec2(pixel) +
                previousPlace(receiver.position - towardsEye(receiver.position) * behind) - previousPlace(receiver.position);
  vec4 history = historyAt(atPreviousSize(vec2(pixel) + 0.5 + (length(motion) < 0.02 ? vec2(0) : motion)) - 0.5);
  float frames = min(history.w + 1.0, sharp ? (length(motion) < 0.1 ? 10.0 : 4.0) : 20.0);
  latest = mix(clamp(history.rgb, min((mean - spread) * scale, latest), max((mean + spread) * scale, latest)), latest, 1.0 / frames);
  reflections[sharpPlace(pixel)] = packHistory(latest, frames);
  storeRadiance(radianceImage, pixel, radiance + vec4(traced.weight * latest, 0));
}
