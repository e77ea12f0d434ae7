// The fog before any pixel's surface, or its nearest glass. It needs the LitFog.
#include "render/passes/fog/fog_texel.glsl"

layout(binding = kBindingFogRays) uniform usampler2DArray fogRays;
layout(binding = kBindingFogLight) uniform usampler2DArray fogLight;

// The nits that it scatters, and in w its optical depth. The rays that are nearest in length give its brightness, and
// the pixel its own opacity.
vec4 fogBefore(ivec2 pixel, float depth, uint firstLayer, uint shift) {
  FogRay ray = fogRayThrough(vec2(pixel) + 0.5);
  float metres = lengthToDepth(ray, depth), opticalDepth = opticalDepths(ray, metres).w;
  vec4 sum = vec4(0);
  [[unroll]] for (int i = 0; i < 8; ++i) {
    ivec3 place = ivec3(min((pixel >> shift) + ivec2(i % 2, i / 2 % 2), fogSize(shift) - 1), firstLayer + i / 4);
    FogTexel texel = unpackFogTexel(texelFetch(fogRays, place, 0));
    vec2 shares = max(1.0 - abs(vec2((place.xy << shift) - pixel)) / (1 << shift), 0.0);
    float apart = min(unlikeness(texel.metres, metres) / 0.1, 1e4), weight = (shares.x * shares.y + 1e-3) / (1.0 + square(square(apart)));
    if (texel.opacity > 0.0) sum += weight * vec4(uintBitsToFloat(texelFetch(fogLight, place, 0).xyz), texel.opacity);
  }
  return vec4(min(sum.rgb * (opacityOf(opticalDepth) / max(sum.w, 1e-36)), kHuge), opticalDepth);
}
