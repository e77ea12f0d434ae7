// What a sprite adds at a pixel, and what it hides.
#include "render/gpu_scene/textures/sample_texture.glsl"
#include "render/passes/particles/particle_types.h"

READS(kBindingSprites, Sprite sprites[]);
READS(kBindingProbes, vec4 probes[]);
layout(binding = kBindingWisps) uniform sampler2D wispImage;

// A point of a sprite.
struct SpritePoint {
  float share;   // From the first end to the second.
  float across;  // From -1 to 1.
  float halfWidth, distance;
};

bool findSpritePoint(uint number, vec2 point, out SpritePoint found) {
  vec4 ends = sprites[number].ends, tangents = sprites[number].tangents;
  float afterFirst = dot(point - ends.xy, tangents.xy), beforeSecond = dot(ends.zw - point, tangents.zw);
  found.share = afterFirst / max(afterFirst + beforeSecond, 1e-9);
  vec2 tangent = mix(tangents.xy, tangents.zw, found.share), aside = point - mix(ends.xy, ends.zw, found.share);
  found.halfWidth = mix(sprites[number].halfWidths.x, sprites[number].halfWidths.y, found.share);
  found.across = (aside.y * tangent.x - aside.x * tangent.y) * inversesqrt(dot(tangent, tangent) + 1e-12) / found.halfWidth;
  found.distance = mix(sprites[number].distances.x, sprites[number].distances.y, found.share);
  return afterFirst >= 0.0 && beforeSecond > 0.0 && abs(found.across) < 1.0;
}

// Two frames of a flip-book are blended, with premultiplied alpha.
vec4 textureOfSprite(uint number, vec2 uv, vec2 uvPerPixel) {
  uvec2 handle = sprites[number].texture, book = uvec2(sprites[number].book & 0xFFFFu, sprites[number].book >> 16);
  float last = float(book.x * book.y - 1), place = sprites[number].lifeShare * last, page = floor(place);
  vec2 inset = min(0.5 * max(vec2(book) / vec2(sizeOf(handle)), uvPerPixel), 0.5);
  uv = clamp(uv, inset, 1.0 - inset);
  vec4 sum = vec4(0);
  do {
    vec2 corner = vec2(uint(page) % book.x, uint(page) / book.x), span = uvPerPixel / vec2(book);
    vec4 texel = sampleTexture(handle, true, (corner + uv) / vec2(book), vec2(span.x, 0), vec2(0, span.y));
    sum += vec4(texel.rgb, 1) * (texel.a * (1.0 - abs(place - page)));
  } while (++page < place + 1.0 && page <= last);
  return sum;
}

// Premultiplied.
vec4 shapeOfSprite(uint number, SpritePoint point) {
  vec2 along = sprites[number].along, uv = vec2(mix(along.x, along.y, point.share), 0.5 + 0.5 * point.across);
  float length = distance(sprites[number].ends.xy, sprites[number].ends.zw);
  if (sprites[number].texture.x != kNone) return textureOfSprite(number, uv, vec2(abs(along.y - along.x) / length, 0.5 / point.halfWidth) * frame.textureScale);
  float beyond = (sprites[number].flags & kLookRibbon) != 0 ? 0.0 : max((abs(point.share - 0.5) - 0.5) * length / point.halfWidth + 1.0, 0.0);
  float fullness = saturate(1.0 - square(beyond) - square(point.across)), wisps = sprites[number].wisps;
  if (wisps == 0.0 || fullness == 0.0) return vec4(square(fullness));
  vec2 window = unpackUnorm2x16(sprites[number].hash) * 0.5 + 0.08 * ((sprites[number].flags & kLookRibbon) != 0 ? 0.0 : sprites[number].lifeShare);
  // The noise eats into the rim, and only mottles the middle.
  float noise = textureLod(wispImage, window + 0.4 * uv, 0).r - 0.5;
  return vec4(square(saturate(fullness + wisps * noise * 2.4 * sqrt(fullness) * (1.0 - 0.55 * fullness))));
}

// The nits that a white particle scatters there, times w: the share of it that no wall keeps out.
vec4 lightOfSprite(uint number, vec2 point) {
  uvec2 counts = sprites[number].probeCounts;
  vec2 place = clamp((point - sprites[number].firstProbePoint) / sprites[number].probeSpacing, vec2(0), vec2(counts - 1)), part = fract(place);
  uvec2 cell = uvec2(place), step = uvec2(lessThan(cell + 1, counts)) * uvec2(1, counts.x);
  uint first = sprites[number].firstProbe + cell.y * counts.x + cell.x;
  vec4 sum = vec4(0);
  float total = 1e-20;
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    vec4 probe = probes[first + i % 2 * step.x + i / 2 * step.y];
    float weight = (i % 2 == 0 ? 1.0 - part.x : part.x) * (i < 2 ? 1.0 - part.y : part.y) * probe.w;
    sum += vec4(probe.rgb, 1) * max(weight, 0.0);
    total += abs(weight);
  }
  return sum / total;
}

// Nits, and in w its opacity.
vec4 shadeSprite(uint number, vec2 pixelPoint, SpritePoint point, float surfaceDistance) {
  float alpha = mix(sprites[number].alphas.x, sprites[number].alphas.y, point.share) * saturate((surfaceDistance - point.distance) / max(sprites[number].softness, 1e-6));
  if (alpha == 0.0) return vec4(0);
  vec4 shape = shapeOfSprite(number, point) * alpha;
  if (shape.a == 0.0) return vec4(0);
  vec4 light = lightOfSprite(number, pixelPoint);
  vec3 glow = sprites[number].emissive * (mix(sprites[number].glows.x, sprites[number].glows.y, point.share) * light.w);
  return shape * vec4(sprites[number].albedo * light.rgb + glow, (sprites[number].flags & kLookAdditive) != 0 ? 0.0 : light.w);
}
