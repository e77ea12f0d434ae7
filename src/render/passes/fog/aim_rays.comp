#version 460
// samples textures
// A workgroup for each tile of texels: chooses their rays, and lists the lights that those may pass.
#include "render/lights/scene_lights.glsl"
#include "render/lights/view_lights.glsl"
#include "render/passes/fog/fog_texel.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/shadows/reach_map.glsl"
#include "render/tracing/trace.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(FogPush);
WRITES(kBindingCounters, Counters counters);
WRITES(kBindingFogLists, uint fogLists[]);
layout(binding = kBindingFrontDepth) uniform sampler2D frontDepth;
layout(binding = kBindingFogRays, rgba32ui) uniform writeonly uimage2DArray rays;

shared uint longest, listed;
shared uvec2 found[kFogListWords - 1];  // A light's index in the scene, and its slot.

// 0 if the layer has nothing there.
float lengthAt(ivec2 pixel, uint layer) {
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return 0.0;
  float depth = layer < kFogLayerOfGlass ? depthAt(pixel) : texelFetch(frontDepth, pixel, 0).x;
  return depth > 0.0 || layer < kFogLayerOfGlass ? max(lengthToDepth(fogRayThrough(vec2(pixel) + 0.5), depth), 1e-6) : 0.0;
}

// `first` is the length of the ray before it, for the second of a pair.
FogTexel choosePixel(ivec2 place, uint layer, float first) {
  FogTexel texel = FogTexel(0.0, 0.0, ivec2(0), 0, 0);
  float most = 0.15;
  int i = 0;
  do {
    ivec2 offset = ivec2(i % (1 << push.shift), i >> push.shift);
    float metres = lengthAt((place << push.shift) + offset, layer), apart = layer % 2 == 0 ? 1.0 : unlikeness(metres, first);
    if (metres > 0.0 && apart > most) {
      most = apart;
      texel = FogTexel(metres, 0.0, offset, 0, 0);
    }
  } while (++i < 1 << (2 * push.shift) && (layer % 2 == 1 || texel.metres == 0.0));
  return texel;
}

// A simplified wall may be drawn behind the real one, so the ray ends at the real one.
float lengthInTheAir(FogRay ray, float metres) {
  float start = (1.0 - frame.orthographic) * frame.nearPlane / dot(ray.direction, frame.forward), margin = pixelFootprint(min(metres, 100.0)) / 256.0;
  if (frame.lodTolerance > 0.0 && metres > start) metres = start + traceRay(TracedRay(pointOn(ray, start), metres - start, ray.direction, margin), kHitWall).distance;
  return max(metres - 0.5 * pixelFootprint(metres), 0.5 * metres);
}

bool mayPass(ViewLight light, FogRay middle, float metres) {
  vec4 bounds = hasReachMap(light) && longestReach(light.index) < light.bounds.w ? vec4(light.position, longestReach(light.index)) : light.bounds;
  float along = dot(bounds.xyz - middle.origin, middle.direction);
  float width = 0.75 * (kTileSize << push.shift) * pixelFootprint(clamp(along + bounds.w, 0.0, metres));
  return distance(pointOn(middle, clamp(along, 0.0, metres)), bounds.xyz) < bounds.w + width && lights[light.index].fogScale > 0.0;
}

void main() {
  const float kOpaque = 0.9999;
  uint thread = gl_LocalInvocationIndex, start = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * kFogListWords;
  ivec2 place = ivec2(gl_GlobalInvocationID.xy);
  if (thread == 0) longest = listed = 0;
  barrier();
  float first = 0.0;
  for (uint layer = 0; layer < push.layerCount && all(lessThan(place, fogSize(push.shift))); ++layer) {
    FogTexel texel = choosePixel(place, layer, first);
    first = texel.metres;
    if (texel.metres > 0.0) {
      FogRay ray = rayOf(place, texel, push.shift);
      texel.metres = lengthInTheAir(ray, texel.metres);
      texel.opacity = opacityOf(opticalDepths(ray, texel.metres).w);
      if (texel.opacity > 0.0) atomicMax(longest, floatBitsToUint(lengthToOpacity(ray, kOpaque, texel.metres)));
    }
    imageStore(rays, ivec3(place, layer), packFogTexel(texel));
  }
  barrier();

  FogRay middle = fogRayThrough((vec2(gl_WorkGroupID.xy) + 0.5) * (kTileSize << push.shift));
  for (uint slot = frame.sunCount + thread; longest != 0 && slot < frame.sunCount + counters.viewLights; slot += kTileSize * kTileSize) {
    ViewLight light = viewLightAt(slot);
    if (!mayPass(light, middle, uintBitsToFloat(longest))) continue;
    uint entry = atomicAdd(listed, 1);
    if (entry < found.length()) found[entry] = uvec2(light.index, slot);
  }
  barrier();
  if (thread == 0) {
    uint count = listed < kFogListWords ? listed : counters.viewLights;
    fogLists[start] = count;
    if (lampStride(count) > 1) atomicMax(counters.fogCoarseness, lampStride(count));
  }
  // In the scene's order, so that neighbours agree on it, and it holds from frame to frame.
  for (uint entry = thread; listed < kFogListWords && entry < listed; entry += kTileSize * kTileSize) {
    uint before = 0;
    for (uint other = 0; other < listed; ++other) before += uint(found[other].x < found[entry].x);
    fogLists[start + 1 + before] = found[entry].y;
  }
}
