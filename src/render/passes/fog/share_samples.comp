#version 460
// A thread for each ray: shares the samples of its neighbours that are about as long. Lamps keep their exact sum, times
// the share of their samples that was lit (Heitz et al., "Combining Analytic Direct Illumination and Stochastic
// Shadows").
#include "render/passes/fog/fog_texel.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(FogPush);
layout(binding = kBindingFogRays) uniform usampler2DArray rays;
layout(binding = kBindingFogSamples) uniform usampler2DArray samples;
layout(binding = kBindingFogLight, rgba32ui) uniform restrict uimage2DArray light;
layout(binding = kBindingOldFogSunlight) uniform usampler2DArray oldSunlight;
layout(binding = kBindingFogSunlight, rg32ui) uniform writeonly uimage2DArray sunlight;

vec3 shareLit(vec3 seen, vec3 tried) { return min(seen / max(tried, 1e-30), 1.0); }

// A narrow sunbeam meets few of a long ray's samples, and TAA takes such broad noise for detail. So sunlight has a
// history, which is clamped to twice the standard `error` around this frame's mean.
vec3 steadiedSunlight(ivec3 place, FogTexel own, vec3 mean, vec3 error) {
  const float kNewShare = 0.12;
  FogRay ray = rayOf(place.xy, own, push.shift);
  vec4 clip = frame.previousClipFromRelative * vec4(pointOn(ray, lengthToOpacity(ray, 0.6 * own.opacity, own.metres)), 1);
  if (push.historyValid == 0 || clip.w <= 0.0) return mean;
  vec2 point = ((clip.xy / clip.w * 0.5 + 0.5) * vec2(frame.size) + frame.jitter - 0.5 - vec2(own.offset)) / (1 << push.shift);
  vec4 sum = vec4(0);
  [[unroll]] for (int i = 0; i < 8; ++i) {
    ivec2 texel = ivec2(floor(point)) + ivec2(i % 2, i / 2 % 2), inside = clamp(texel, ivec2(0), fogSize(push.shift) - 1);
    uvec2 old = texelFetch(oldSunlight, ivec3(inside, (place.z & ~1) + i / 4), 0).xy;
    vec2 shares = 1.0 - abs(point - vec2(texel));
    if (texel == inside && old.y != 0 && unlikeness(uintBitsToFloat(old.y), own.metres) < 0.15) sum += shares.x * shares.y * vec4(unpackRadiance(old.x), 1);
  }
  return sum.w < 0.01 ? mean : mix(clamp(sum.rgb / sum.w, mean - 2.0 * error, mean + 2.0 * error), mean, kNewShare);
}

void main() {
  ivec3 place = ivec3(gl_GlobalInvocationID);
  ivec2 size = fogSize(push.shift);
  if (any(greaterThanEqual(place.xy, size))) return;
  FogTexel own = unpackFogTexel(texelFetch(rays, place, 0));
  if (own.opacity == 0.0) {
    imageStore(sunlight, place, uvec4(0));
    return;
  }

  mat4x3 lamps = mat4x3(0);
  vec4 suns = vec4(0), surroundings = vec4(0);  // In w, the opacity that they came with.
  vec4 sunSquares = vec4(0);                    // In w, those of the weights.
  int i = 0;
  do {
    ivec2 step = tentStep(i);
    ivec3 other = ivec3(keptWithin(place.xy + step, size), place.z & ~1);
    FogTexel texel = unpackFogTexel(texelFetch(rays, other, 0)), second = unpackFogTexel(texelFetch(rays, other + ivec3(0, 0, 1), 0));
    if (unlikeness(second.metres, own.metres) < unlikeness(texel.metres, own.metres)) {
      texel = second;
      ++other.z;
    }
    float apart = unlikeness(texel.metres, own.metres) / (0.15 + 0.05 * length(vec2(step)));
    float weight = tentWeight(step) * saturate(2.0 - apart);
    if (texel.opacity == 0.0 || weight == 0.0) continue;
    uvec4 words = texelFetch(samples, other, 0);
    [[unroll]] for (int k = 0; k < 4; ++k) lamps[k] += weight * unpackRadiance(words[k]);
    suns += weight * vec4(unpackRadiance(texel.suns), texel.opacity);
    sunSquares += square(weight) * vec4(square(min(unpackRadiance(texel.suns), 1e15)), square(texel.opacity));
    if (texel.surroundings != 0) surroundings += weight * vec4(unpackRadiance(texel.surroundings), texel.opacity);
  } while (++i < kTentTaps);

  uvec4 unshadowed = imageLoad(light, place);
  vec3 nits = unshadowed.x == kNone ? (lamps[0] + lamps[2]) * (own.opacity / suns.w)
                                    : uintBitsToFloat(unshadowed.xyz) * shareLit(lamps[0], lamps[1]) + unpackRadiance(unshadowed.w) * shareLit(lamps[2], lamps[3]);
  vec3 sun = suns.rgb / suns.w;
  sun = steadiedSunlight(place, own, sun, sqrt(max(sunSquares.rgb - square(min(sun, 1e15)) * sunSquares.w, 0.0)) / suns.w);
  imageStore(sunlight, place, uvec4(packRadiance(sun), floatBitsToUint(own.metres), 0, 0));
  nits += own.opacity * (sun + surroundings.rgb / max(surroundings.w, 1e-30));
  imageStore(light, place, uvec4(floatBitsToUint(min(nits, kHuge)), 0));
}
