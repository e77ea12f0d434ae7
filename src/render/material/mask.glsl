// The alpha test of masked materials, in any stage. Comparing a mip level's mean alpha with the cutoff would erase
// whatever is thinner than a pixel. So the smaller levels of a mask hold the share that passes the test, and that share
// of the pixels is drawn (after Wyman and McGuire, "Hashed Alpha Testing").
//
// `uv` is where the base colour's texture is read, as mapCoordinates gives it, and changes by `uvPerX` and `uvPerY`
// from one pixel to the next.
#ifndef SCONCE_MASK_GLSL
#define SCONCE_MASK_GLSL

#include "render/common/frame.glsl"
#include "render/common/random.glsl"
#include "render/gpu_scene/scene.glsl"
#include "render/gpu_scene/textures/sample_texture.glsl"

// The alpha at a point, with the material's factor. An effect gets this, since it may change it before the test.
float maskAlpha(uint material, vec2 uv, float vertexAlpha) {
  float alpha = sampleTexture(materials[material].maps[kTextureBaseColor].handle, true, uv, vec2(0), vec2(0)).a;
  return alpha * vertexAlpha * materials[material].baseColor.a;
}

// The chance, from 0 to 1, that the surface covers a pixel. Where the mip levels hold no coverage for this cutoff and
// alpha, level 0 is alpha tested: that is right on average too, but slower to read.
float maskCoverage(uint material, vec2 uv, vec2 uvPerX, vec2 uvPerY, float vertexAlpha) {
  uvec2 handle = materials[material].maps[kTextureBaseColor].handle;
  // Half a pixel wide, so that edges stay crisp.
  float width = holdsCoverage(handle) && vertexAlpha > 0.998 ? 0.5 : 0.0;
  vec2 perX = width * uvPerX, perY = width * uvPerY, size = vec2(sizeOf(handle));
  float alpha = sampleTexture(handle, true, uv, perX, perY).a;
  float passes = step(materials[material].alphaCutoff, alpha * vertexAlpha * materials[material].baseColor.a);
  float texels = max(length(perX * size), length(perY * size));
  return mix(passes, alpha, saturate(texels - 1.0));
}

// Whether the surface covers a pixel of the view. `point` is as gl_FragCoord.xyz: the pixel's centre, and reversed
// depth.
bool maskCovers(uint material, vec2 uv, vec2 uvPerX, vec2 uvPerY, float vertexAlpha, vec3 point) {
  float coverage = maskCoverage(material, uv, uvPerX, uvPerY, vertexAlpha);
  // Leaves behind each other must not leave the same holes, so each slab of depth, two pixels thick, has its own.
  float distance = distanceAtDepth(point.z);
  int slab = int(floor(0.5 * (frame.orthographic != 0.0 ? distance : log(distance)) / frame.pixelSize + 0.37));
  // A block of 4 x 4 pixels holds 16 even steps, and TAA's jitter takes each pixel through them.
  ivec2 pixel = ivec2(point.xy);
  int across = pixel.x ^ pixel.y, rank = ((across & 1) << 3) | ((pixel.y & 1) << 2) | (across & 2) | ((pixel.y & 2) >> 1);
  float threshold = fract(rank / 16.0 + unitOf(hashOf(pixel >> 2, uint(slab))) + frame.jitter.x);
  return coverage > min(threshold, 0.999);
}

#endif
