#version 460
// Follows each pixel's line of sight through the layers. Where one bends it, it goes on in the list of the pixel that
// it is bent to, so glass is seen through glass. Rough and dispersive glass follow several lines.
#include "render/common/depth_pyramid.glsl"
#include "render/common/radiance_image.glsl"
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
layout(binding = kBindingRadiance) uniform usampler2D radianceImage;
WRITES(kBindingComposed, vec4 composed[]);
READS(kBindingTransmissionMips, vec4 transmissionMips[]);
READS(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingFragmentHeads, uint heads[]);
READS(kBindingTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"

const uint kMaxBends = 8;  // Layers behind these still tint and shine.
const int kRoughLines = 18, kDispersedLines = 3;

// What lies at a point behind `depth`, from cells of a level or, at -1, from pixels. Zero weight if nothing does.
vec4 behindAt(vec2 point, int level, float depth, out float unlit) {
  int size = level < 0 ? 1 : 4 << level;
  point = point / size - 0.5;
  vec2 blend = fract(point);
  vec4 sum = vec4(0);
  unlit = 0.0;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    ivec2 cell = clamp(ivec2(floor(point)) + ivec2(i % 2, i / 2), ivec2(0), ivec2(frame.size - 1) / size);
    vec4 texel = level < 0 ? fetchRadiance(radianceImage, cell) : transmissionMips[pyramidIndex(level, cell)];
    float nearest = level < 0 ? texelFetch(depthImage, cell, 0).x : texel.w;
    float weight = nearest > depth ? 0.0 : (i % 2 == 0 ? 1.0 - blend.x : blend.x) * (i < 2 ? 1.0 - blend.y : blend.y);
    sum += weight * vec4(texel.rgb, 1);
    unlit += level < 0 ? weight * texel.a : 0.0;
  }
  return sum;
}

vec4 background(vec2 point, float blur, float depth) {
  // Cells about as wide as the lines are apart.
  int level = blur < 5.0 ? -1 : clamp(int(log2(blur) - 2.8), 0, kPyramidLevels - 1);
  vec4 mean = vec4(-1);
  do {
    float unlit;
    vec4 sum = behindAt(point, level, depth, unlit);
    if (sum.w > (level < 0 ? 0.0 : 0.05)) {
      mean = vec4(sum.rgb, unlit) / sum.w;
      break;
    }
  } while (--level >= -1);
  return mean.w >= 0.0 ? mean : fetchRadiance(radianceImage, ivec2(point));
}

// Compresses a refraction's offset as it nears the picture's edge, so that it never gets there to wrap or streak.
vec2 keptInside(vec2 point, vec2 shift) {
  vec2 room = max(mix(point, vec2(frame.size) - point, greaterThan(shift, vec2(0))) - 0.5, 1e-3);
  vec2 excess = shift / room;
  return clamp(point + shift * inversesqrt(sqrt(1.0 + excess * excess * excess * excess)), vec2(0.5), vec2(frame.size) - 0.5);
}

// The first fragment at a pixel that lies behind a layer, leaving out the face of that layer itself.
uint firstBehind(ivec2 pixel, float depth, uint instance) {
  uint link = heads[headIndex(pixel)];
  for (bool metSelf = false; link != 0; link = fragments[link - 1].next) {
    bool self = !metSelf && shadedInstance(fragments[link - 1].first) == instance;
    metSelf = metSelf || self;
    if (!self && fragments[link - 1].depth < depth) break;
  }
  return link;
}

// `scatter` is a point of the unit disc, and `hue` runs from -1 for red to 1 for blue. `widest` returns the largest
// blur and dispersion that the line met, in pixels.
vec4 followLine(ivec2 pixel, vec2 scatter, float hue, out vec2 widest) {
  vec2 point = vec2(pixel) + 0.5;
  vec4 radiance = vec4(0);
  vec3 through = vec3(1);
  float depth = kHuge;
  widest = vec2(0);
  uint link = heads[headIndex(pixel)], bends = 0;
  do {
    TransparentFragment fragment = fragments[link - 1];
    ShadedFragment layer = unpackShaded(fragment);
    radiance += vec4(through * layer.own, largest(through) * layer.unlit);
    through *= layer.through;
    depth = min(depth, fragment.depth);
    link = fragment.next;
    widest = max(widest, vec2(layer.blur, length(layer.shift) * layer.spread));

    vec2 bend = layer.shift * (1.0 + hue * layer.spread), aside = scatter * layer.blur;
    if (bend + aside == vec2(0) || ++bends > kMaxBends) continue;
    // What stands in front of the glass must not show in it.
    vec2 target = keptInside(point, bend + aside);
    if (texelFetch(depthImage, ivec2(target), 0).x > depth) target = keptInside(point, 0.5 * bend - aside);
    if (texelFetch(depthImage, ivec2(target), 0).x > depth) target = point;
    if (ivec2(target) != ivec2(point)) link = firstBehind(ivec2(target), depth, layer.instance);
    point = target;
  } while (link != 0 && largest(through) > 0.0);
  return radiance + vec4(through, largest(through)) * background(point, widest.x, depth);
}

void main() {
  uvec2 tile;
  if (!findTile(tile)) return;
  ivec2 pixel = pixelIn(tile);
  if (heads[headIndex(pixel)] == 0) return;

  // Interleaved gradient noise (Jimenez) turns each pixel's spiral.
  float turn = 2.0 * kPi * fract(52.9829189 * fract(dot(vec2(pixel) + 8.0 * frame.jitter, vec2(0.06711056, 0.00583715))));
  vec4 sum = vec4(0), weights = vec4(0);
  bool rough = false, dispersed = false;
  // A first line down the middle finds out whether more are needed.
  int line = -1, lines = 0;
  do {
    float hue = dispersed ? float(line % 3 - 1) : 0.0, angle = turn + 2.39996 * line;
    vec2 scatter = rough ? vec2(cos(angle), sin(angle)) * pow((line + 0.5) / lines, 0.7) : vec2(0), widest;
    vec4 radiance = followLine(pixel, scatter, hue, widest);
    vec4 weight = dispersed ? vec4(equal(vec3(hue), vec3(-1, 0, 1)), 1) : vec4(1);
    if (line < 0) {
      rough = widest.x > 0.5;
      dispersed = widest.y > 0.1;
      lines = rough ? kRoughLines : dispersed ? kDispersedLines : 0;
      weight = vec4(lines == 0);
    }
    sum += weight * radiance;
    weights += weight;
  } while (++line < lines);
  composed[placeOfTile() * kTileSize * kTileSize + gl_LocalInvocationIndex] = vec4(sum.rgb / weights.rgb, saturate(sum.a / weights.a));
}
