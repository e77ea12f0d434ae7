#version 460
// The atlas as a picture, a pixel to each 2 x 2 texels: pages that the last frame read are grey, and cached ones blue.
#include "render/shadows/page_space.glsl"
#include "render/gpu_scene/scene.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
PUSH(ShowAtlasPush);
layout(binding = kBindingShadowAtlas) uniform usampler2D atlas;
layout(binding = kBindingAtlasPicture, rgba8) uniform writeonly image2D picture;
READS(kBindingPages, Page pages[]);
READS(kBindingStaticCache, StaticCachePage staticCache[]);

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), place = pixel * 2 / kPageTexels, within = pixel * 2 % kPageTexels;
  uint number = place.y * kAtlasColumns + place.x, owner = number;
  if (number >= push.atlas.pageCount) {
    owner = number - push.atlas.pageCount < push.atlas.staticCacheCount ? staticCache[number - push.atlas.pageCount].page - 1 : kNone;
  }
  vec3 color = vec3(0);
  if (owner != kNone && pages[owner].light != 0) {
    bool sun = (lights[pages[owner].light - 1].flags & kLightDirectional) != 0;
    bool padding = !sun && pages[owner].address.face == kPackedFace && any(greaterThanEqual(within, ivec2(3, 2) * kPackedTexels));
    float depth = unpackPageDepth(texelFetch(atlas, pixel, 0).x & 0xFFFFu, sun);
    float grey = padding ? 0.0 : mix(0.12, 1.0, saturate(sun ? depth / 65535.0 : 1.0 - 2.0 / depth));
    color = grey * (owner != number ? vec3(0.9, 0.6, 0.3) : pages[owner].usedInFrame == push.frameNumber ? vec3(1) : vec3(0.3, 0.45, 0.8));
  }
  imageStore(picture, pixel, vec4(color, 1));
}
