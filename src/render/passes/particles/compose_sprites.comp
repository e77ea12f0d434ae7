#version 460
// variants: FOGGED=0 FOGGED=1
// samples textures
// A workgroup for each tile: blends its sprites from near to far. Those before a fragment of glass are folded into
// that, and the rest go over the radiance, so the two sort with each other and glass refracts smoke.
#define WRITES_SUMMARIES
#include "render/common/radiance_image.glsl"
#include "render/common/tile_masks.glsl"
#include "render/passes/particles/shade_sprite.glsl"
#include "render/passes/transparency/shaded_fragment.glsl"
#include "render/passes/transparency/summary.glsl"
#if FOGGED
#include "render/passes/fog/lit_fog.glsl"
#endif

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(SpritePush);
READS(kBindingSpriteWork, SpriteWork work);
WRITES(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingFragmentHeads, uint heads[]);
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;

ivec2 pixel;
float surfaceDistance;
uint link;  // The first fragment behind the sprites so far.
float fragmentDistance;
vec4 pending = vec4(0, 0, 0, 1);  // The nits and transmittance of the sprites since the previous fragment.
float allThrough = 1.0;
vec3 moments = vec3(0);  // Of their distances, by opacity.

void goToFragment(uint next) {
  link = next;
  fragmentDistance = link != 0 ? distanceAtDepth(fragments[link - 1].depth) : kHuge;
}

void foldIntoFragment() {
  TransparentFragment fragment = fragments[link - 1];
  if (pending != vec4(0, 0, 0, 1)) {
    ShadedFragment layer = unpackShaded(fragment);
    layer.own = pending.rgb + pending.a * layer.own;
    layer.through *= pending.a;
    layer.unlit *= pending.a;
    packShaded(layer, fragment.first, fragment.second);
    fragments[link - 1] = fragment;
  }
  pending = vec4(0, 0, 0, 1);
  goToFragment(fragment.next);
}

#if FOGGED
vec4 allFog = vec4(-1);

// As fog_fragments.comp does.
vec3 fogged(vec4 layer, float distance) {
  if (allFog.w < 0.0) allFog = fogBefore(pixel, depthAt(pixel), kFogLayerOfSurfaces, push.fogShift);
  FogRay ray = fogRayThrough(vec2(pixel) + 0.5);
  float depth = opticalDepths(ray, (distance - frame.orthographic * frame.nearPlane) / dot(ray.direction, frame.forward)).w;
  return layer.rgb * exp(-depth) + allFog.rgb * (layer.a * saturate(opacityOf(depth) / max(opacityOf(allFog.w), 1e-9)));
}
#else
vec3 fogged(vec4 layer, float distance) { return layer.rgb; }
#endif

void visitThing(uint number) {
  const float kOpaque = 1e-4;
  SpritePoint point;
  if (allThrough == 0.0 || !findSpritePoint(number, vec2(pixel) + 0.5, point)) return;
  vec4 layer = shadeSprite(number, vec2(pixel) + 0.5, point, surfaceDistance);
  if (layer == vec4(0)) return;
  while (fragmentDistance < point.distance) foldIntoFragment();
  float through = allThrough * (1.0 - layer.a) < kOpaque ? 0.0 : 1.0 - layer.a;
  pending = vec4(pending.rgb + pending.a * fogged(layer, point.distance), pending.a * through);
  allThrough *= through;
  moments += layer.a * vec3(1, point.distance, square(point.distance));
}

void main() {
  if (inOtherSlice()) return;
  pixel = ivec2(gl_WorkGroupID.xy * kTileSize + compactOrder(gl_LocalInvocationIndex));
  float depth = depthAt(pixel);
  surfaceDistance = depth > 0.0 ? distanceAtDepth(depth) : kHuge;
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) allThrough = 0.0;
  goToFragment(push.hasFragments != 0 ? heads[headIndex(pixel)] : 0);
  visitTile(gl_WorkGroupID.xy, push.maskWords, work.spriteCount);
  if (link != 0) foldIntoFragment();
  if (pending == vec4(0, 0, 0, 1) && moments.x == 0.0) return;

  vec4 radiance = loadRadiance(radianceImage, pixel) * pending.a + vec4(pending.rgb, 0);
  storeRadiance(radianceImage, pixel, radiance);
  vec2 means = moments.yz / max(moments.x, 1e-30);
  float halfSpan = sqrt(3.0 * max(means.y - square(means.x), 0.0));
  setSummary(pixel, Summary(vec3(pending.a), luminance(pending.rgb) / max(luminance(radiance.rgb), 1e-30), kNone, vec2(0), means.x + vec2(-halfSpan, halfSpan)));
}
