#version 460
// One round of an a-trous filter (Dammertz et al., "Edge-Avoiding A-Trous Wavelet Transform"). A wide one could step
// over a wall, so it is limited to a part of the rays' harmonic mean length, and to texels of similar ambience.
#include "render/passes/gi/gather_texel.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(GatherPush);
layout(binding = kBindingGatherSurfaces) uniform usampler2D surfaces;
layout(binding = kBindingGatherSource) uniform usampler2D source;
layout(binding = kBindingGatherTarget, rgba32ui) uniform writeonly uimage2D target;

float ambienceWeight(float own, float other) {
  if (own == kBlackAmbience || other == kBlackAmbience) return own == other ? 1.0 : 0.0;
  return min(own, other) == kUnknownAmbience ? 1.0 : saturate(2.5 - 0.5 * abs(own - other));
}

// Whether a black texel is noise: one ray that finds no light blackens a texel with no history, but a single texel in a
// lit plane is no closed room.
bool isStrayBlack(ivec2 texel, GatherSurface own, vec3 position, float width) {
  uint lit = 0;
  bool alone = true;
  int i = 0;
  do {
    ivec2 other = clamp(texel + ivec2(i % 3 - 1, i / 3 - 1), ivec2(0), gatherSize(push.shift) - 1);
    GatherSurface surface = unpackGatherSurface(texelFetch(surfaces, other, 0).xy);
    if (other == texel || surface.distance == 0.0) continue;
    float height = abs(dot(positionOfTexel(other, push.shift, surface.distance) - position, own.normal));
    if (surface.ambience == kBlackAmbience) alone = false;
    if (height < width && dot(own.normal, surface.normal) > 0.8) ++lit;
  } while (++i < 9);
  return alone && lit >= 3;
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = gatherSize(push.shift);
  if (any(greaterThanEqual(texel, size))) return;
  GatherSurface own = unpackGatherSurface(texelFetch(surfaces, texel, 0).xy);
  if (own.distance == 0.0) return;
  vec3 position = positionOfTexel(texel, push.shift, own.distance);
  float width = pixelFootprint(own.distance) * float(1u << push.shift);
  uvec4 unfiltered = texelFetch(source, texel, 0);
  GatherSample sum = unpackGatherSample(unfiltered);
  float strength = push.stride == 1 ? 1.0 : saturate(own.radius / push.stride - 1.0);
  if (push.historyValid != 0 && own.ambience == kBlackAmbience && isStrayBlack(texel, own, position, width)) {
    own.ambience = kUnknownAmbience;
    if (push.stride == 1) sum = noSample();
  }
  bool besideBlack = false;
  float turned = 0.0;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    if (i == 4 || strength == 0.0) continue;
    ivec2 wanted = texel + ivec2(i % 3 - 1, i / 3 - 1) * int(push.stride), other = clamp(wanted, ivec2(0), size - 1);
    GatherSurface surface = unpackGatherSurface(texelFetch(surfaces, other, 0).xy);
    vec3 offset = positionOfTexel(other, push.shift, surface.distance) - position;
    float apart = length(offset), height = abs(dot(offset, own.normal + surface.normal)) / (2.0 * width + 0.15 * apart);
    // Leaves and rubble have no neighbours in their plane, and must make do with any that are near.
    float alike = saturate(1.5 - height) * saturate(4.0 * dot(own.normal, surface.normal) - 2.9) + (apart < 4.0 * push.stride * width ? 0.01 : 0.0);
    float near = saturate(2.0 - 4.0 * (apart - 4.0 * width) * max(own.inverseDistance, surface.inverseDistance));
    float weight = (i % 2 == 0 ? 0.3 : 0.55) * strength * alike * near * ambienceWeight(own.ambience, surface.ambience);
    besideBlack = besideBlack || (surface.distance > 0.0 && surface.ambience == kBlackAmbience && alike > 0.5);
    if (other != wanted || surface.distance == 0.0 || weight == 0.0) continue;
    uvec4 words = texelFetch(source, other, 0);
    // The history has little noise, so what it shows is detail to keep.
    if (push.stride > 1 && toneOf(words) != 0 && toneOf(unfiltered) != 0) weight /= 1.0 + square(square(stopsBetween(toneOf(words), toneOf(unfiltered)) / 0.25));
    GatherSample theirs = unpackGatherSample(words);
    addSample(sum, theirs, weight);
    // Opposite taps cancel the change of the light with position, which turning alone leaves out.
    if (all(lessThan(uvec2(2 * texel - wanted), uvec2(size)))) turned += weight * dot(theirs.tilt, own.normal - surface.normal);
  }
  // Their light is turned from their triangles to this one, or the facets of a smooth surface would show.
  sum.radiance *= clamp(1.0 + turned / max(dot(sum.radiance, vec3(1)), 1e-30), 0.25, 1.75);
  imageStore(target, texel, strength == 0.0 || (besideBlack && own.ambience == kUnknownAmbience) ? unfiltered : packGatherSample(sum, toneOf(unfiltered)));
}
