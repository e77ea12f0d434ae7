#version 460
// A thread for each ray: shares the samples of its neighbours that are about as long. Lamps keep their exact sum, times the
// share of their samples that was lit (Heitz et al., "Combining Analytic Direct Illumination and Stochastic Shadows").
#include "render/passes/fog/fog_texel.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(FogPush);
layout(binding = kBindingFogRays) uniform usampler2DArray rays;
layout(binding = kBindingFogSamples) uniform usampler2DArray samples;
layout(binding = kBindingFogLight, rgba32ui) uniform restrict uimage2DArray light;

vec3 shareLit(vec3 seen, vec3 tried) { return min(seen / max(tried, 1e-30), 1.0); }

void main() {
  ivec3 place = ivec3(gl_GlobalInvocationID);
  ivec2 size = fogSize(push.shift);
  if (any(greaterThanEqual(place.xy, size))) return;
  FogTexel own = unpackFogTexel(texelFetch(rays, place, 0));
  if (own.opacity == 0.0) return;

  mat4x3 lamps = mat4x3(0);
  vec4 suns = vec4(0), surroundings = vec4(0);  // In w, the opacity that they came with.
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
    if (texel.surroundings != 0) surroundings += weight * vec4(unpackRadiance(texel.surroundings), texel.opacity);
  } while (++i < kTentTaps);

  uvec4 unshadowed = imageLoad(light, place);
  vec3 nits = unshadowed.x == kNone ? (lamps[0] + lamps[2]) * (own.opacity / suns.w)
                                    : uintBitsToFloat(unshadowed.xyz) * shareLit(lamps[0], lamps[1]) + unpackRadiance(unshadowed.w) * shareLit(lamps[2], lamps[3]);
  nits += own.opacity * (suns.rgb / suns.w + surroundings.rgb / max(surroundings.w, 1e-30));
  imageStore(light, place, uvec4(floatBitsToUint(min(nits, kHuge)), 0));
}
