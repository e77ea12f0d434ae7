#version 460
// Blends the jittered radiance into the history. History is held to the colours now around its pixel, so neither a
// shadow nor a changed light leaves a trail: Karis, "High-Quality Temporal Supersampling"; Salvi, "An Excursion in
// Temporal Supersampling". It is kept in nits, so exposure may change freely.
#include "render/passes/post/exposed.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(TaaPush);
layout(binding = kBindingSource) uniform sampler2D radianceImage;
layout(binding = kBindingTarget, rgba32f) uniform writeonly image2D newHistory;
layout(binding = kBindingHistory) uniform sampler2D history;

const float kMovingShare = 0.15;  // Resampling blurs, so a moving history is renewed sooner.

ivec2 inPicture(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(frame.size) - 1); }

vec4 toYCoCg(vec4 c) {
  return vec4(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b), c.a);
}
vec4 fromYCoCg(vec4 c) { return vec4(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z, c.w); }

// In pixels, back to the last frame. The edge of a thing moves with it, so the nearest neighbour decides.
vec2 motionAt(ivec2 pixel) {
  ivec2 nearest = pixel;
  float nearestDepth = texelFetch(depthImage, pixel, 0).x;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    ivec2 corner = inPicture(pixel + 2 * ivec2(i % 2, i / 2) - 1);
    float depth = texelFetch(depthImage, corner, 0).x;
    nearest = depth > nearestDepth ? corner : nearest;
    nearestDepth = max(depth, nearestDepth);
  }
  return previousPoint(nearest, nearestDepth) - (vec2(nearest) + 0.5 - frame.jitter);
}

// Keys' cubic. It is a little sharper than Catmull-Rom's 0.5, since history is resampled again and again.
vec4 cubicWeights(float t) {
  const float kSharpness = 0.65;
  float s = 1.0 - t, rise = t * t * (3.0 - 2.0 * t), before = kSharpness * t * s * s, after = kSharpness * t * t * s;
  return vec4(-before, 1.0 - rise + after, rise + before, -after);
}

// Bicubic without the corners. Its undershoot is limited, as it would draw a black ring around a lamp.
vec4 historyAt(vec2 point) {
  vec2 part = fract(point - 0.5);
  ivec2 first = ivec2(floor(point - 0.5)) - 1;
  vec4 inX = cubicWeights(part.x), inY = cubicWeights(part.y);
  vec4 sum = vec4(0), least = vec4(kHuge);
  float total = 0.0;
  [[unroll]] for (int i = 0; i < 16; ++i) {
    int x = i % 4, y = i / 4, outer = int(x % 3 == 0) + int(y % 3 == 0);
    if (outer == 2) continue;
    vec4 texel = texelFetch(history, inPicture(first + ivec2(x, y)), 0);
    sum += texel * (inX[x] * inY[y]);
    total += inX[x] * inY[y];
    if (outer == 0) least = min(least, texel);
  }
  return exposed(max(sum / total, 0.7 * least));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  vec4 current, sum = vec4(0), squares = vec4(0), least = vec4(kHuge), most = vec4(-kHuge), brightest = vec4(0);
  [[unroll]] for (int i = 0; i < 9; ++i) {
    vec4 light = exposed(texelFetch(radianceImage, inPicture(pixel + ivec2(i % 3, i / 3) - 1), 0)),
         color = toYCoCg(light);
    if (i == 4) current = light;
    brightest = max(brightest, light);
    sum += color;
    squares += color * color;
    least = min(least, color);
    most = max(most, color);
  }
  vec2 motion = motionAt(pixel), point = vec2(pixel) + 0.5 + motion;
  float moving = saturate(2.0 * length(motion));
  vec4 mean = sum / 9.0, spread = sqrt(max(squares / 9.0 - mean * mean, 0.0)) * mix(3.0, 1.5, moving);
  vec4 low = clamp(mean - spread, least, most), high = clamp(mean + spread, least, most);

  if (all(greaterThanEqual(point, vec2(0))) && all(lessThanEqual(point, vec2(frame.size)))) {
    vec4 old = toYCoCg(historyAt(point)), held = clamp(old, low, high);
    // History far outside the range is of something else, and what is left of it goes at once. Where it is far
    // brighter and nothing moves, holding it to the range has done that already.
    float stale = saturate(largest(abs(old - held).xyz) / (most.x - least.x + 0.02 * most.x + 1e-6) - 0.25);
    float share =
        mix(max(push.minShare, kMovingShare * moving), 1.0, stale * saturate(8.0 * most.x / (old.x + 1e-6) + moving));
    current = blendForDisplay(clamp(fromYCoCg(held), vec4(0), brightest), current, share);
  }
  imageStore(newHistory, pixel, unexposed(current));
}
