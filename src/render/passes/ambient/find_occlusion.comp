#version 460
// How high the horizon stands over each surface, in four directions: after Bavoil et al., "Image-Space Horizon-Based
// Ambient Occlusion". Each texel of a 4 x 4 block looks elsewhere, so a blur of that size leaves no noise.
#include "render/passes/ambient/occlusion.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
PUSH(OcclusionPush);
layout(binding = kBindingNoisyOcclusion, rg32ui) uniform writeonly uimage2D occlusionImage;

const int kSteps = 3;
const vec2 kRadiusLimits = vec2(0.015, 0.18);  // Shares of the picture's height, which suit a model of any scale.
const float kMinSine = 0.1;                  // Below this lie rounding and the facets of curved surfaces.

float horizonSine(Receiver receiver, vec2 point, vec2 reach, float radius, float phase) {
  float highest = 0.0;
  [[unroll]] for (int i = 0; i < kSteps; ++i) {
    float part = (i + phase) / kSteps;
    ivec2 pixel = ivec2(floor(point + reach * part * (0.3 + 0.7 * part)));
    float depth = depthAt(pixel);
    vec3 offset = (relativePosition(vec2(pixel) + 0.5, distanceAtDepth(depth)) - receiver.position) / radius;
    float span = length(offset) + 1e-3;
    float sine = (dot(offset, receiver.faceNormal) / span - kMinSine) * saturate(2.4 - 1.4 * span);
    highest = depth > 0.0 ? max(highest, sine) : highest;
  }
  return highest / (1.0 - kMinSine);
}

float ambientOcclusion(Receiver receiver, ivec2 texel) {
  float pixelMetres = frame.pixelSize * spreadAt(receiver.distance);
  vec2 limits = kRadiusLimits * frame.size.y * pixelMetres;
  float radius = clamp(push.radiusMetres, limits.x, limits.y);

  int place = (texel.x & 3) + 4 * (texel.y & 3);
  float angle = (float((place * 7) & 15) + 0.5) * (kPi / 32.0);
  vec3 normal = receiver.faceNormal;
  vec3 first = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.1, 1, 0) : vec3(1, 0, 0)));
  vec3 tangent = cos(angle) * first + sin(angle) * cross(normal, first);
  vec3 ray = frame.orthographic != 0.0 ? frame.forward : receiver.position / receiver.distance;

  float closed = 0.0;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    vec3 across = (tangent - ray * dot(tangent, frame.forward)) * radius / (pixelMetres * frame.pixelSize);
    vec2 reach = vec2(dot(across, frame.sidePerX), dot(across, frame.sidePerY));
    closed += horizonSine(receiver, vec2(2 * texel) + 0.5, reach, radius, 1.0 - fract(place * (5.0 / 16.0) + 0.25 * i));
    tangent = cross(normal, tangent);
  }
  // So few samples find too low a horizon; the power makes up for it.
  return pow(max(1.0 - 0.25 * closed, 0.0), 2.5);
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThan(texel, lastOcclusionTexel()))) return;
  float depth = depthAt(2 * texel);
  uvec4 bits = skyOcclusion();
  if (depth > 0.0) {
    Receiver receiver = receiverAt(2 * texel, depth);
    bits = packOcclusion(receiver.distance, receiver.faceNormal, ambientOcclusion(receiver, texel));
  }
  imageStore(occlusionImage, texel, bits);
}
