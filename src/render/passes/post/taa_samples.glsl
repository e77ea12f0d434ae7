// What TAA learns from the 3 x 3 drawn pixels around one.
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/post/exposed.glsl"
#include "render/passes/transparency/summary.glsl"

layout(constant_id = 0) const bool kSummarised = false;  // There is a TransparencySummary.
layout(binding = kBindingSource) uniform usampler2D radianceImage;

const uint kSkyInstance = kMaxInstances - 1;

ivec2 inDrawn(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(frame.size) - 1); }
ivec2 neighbourOf(ivec2 middle, int i) { return inDrawn(middle + ivec2(i % 3, i / 3) - 1); }

vec4 lightAt(ivec2 pixel) { return exposed(fetchRadiance(radianceImage, pixel)); }
float opaqueDepthAt(ivec2 pixel) { return texelFetch(depthImage, pixel, 0).x; }
uint transparentInstanceAt(ivec2 pixel) { return kSummarised ? summaryAt(pixel).instance : kNone; }

// The transparent one that shows most, or else the opaque one.
uint shownInstanceAt(ivec2 pixel) {
  uint transparent = transparentInstanceAt(pixel);
  return transparent != kNone ? transparent : opaqueDepthAt(pixel) > 0.0 ? instanceOf(texelFetch(gbufferA, pixel, 0)) : kSkyInstance;
}

// A pixel's veil, like a reactive mask, is the share of its light that comes from transparent surfaces, and their
// opacity.
vec2 veilOf(Summary summary) { return vec2(summary.ownShare, 1.0 - luminance(summary.through)); }

vec4 toYCoCg(vec4 c) { return vec4(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b), c.a); }
vec4 fromYCoCg(vec4 c) { return vec4(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z, c.w); }
float lumaOf(vec4 light) { return toYCoCg(light).x; }

struct Neighbourhood {
  vec4 own;
  vec4 least, most, mean, deviation;  // YCoCg.
  vec4 brightest;
  mat3 lumas;  // By row.
  ivec2 nearest;
  float ownDepth, nearestDepth;
};

Neighbourhood neighbourhoodOf(ivec2 middle) {
  Neighbourhood around = Neighbourhood(vec4(0), vec4(kHuge), vec4(-kHuge), vec4(0), vec4(0), vec4(0), mat3(0), middle, 0.0, 0.0);
  around.ownDepth = around.nearestDepth = opaqueDepthAt(middle);
  [[unroll]] for (int i = 0; i < 9; ++i) {
    vec4 light = lightAt(neighbourOf(middle, i)), color = toYCoCg(light);
    float depth = opaqueDepthAt(neighbourOf(middle, i));
    if (i == 4) around.own = light;
    around.least = min(around.least, color);
    around.most = max(around.most, color);
    around.mean += color / 9.0;
    around.deviation += color * color / 9.0;
    around.brightest = max(around.brightest, light);
    around.lumas[i / 3][i % 3] = color.x;
    around.nearest = depth > around.nearestDepth ? neighbourOf(middle, i) : around.nearest;
    around.nearestDepth = max(depth, around.nearestDepth);
  }
  around.deviation = sqrt(max(around.deviation - around.mean * around.mean, 0.0));
  return around;
}

// By Dodgson's interpolating quadratic, at an offset from the middle one.
vec4 interpolatedLight(ivec2 middle, vec2 offset) {
  vec4 sum = vec4(0), least = vec4(kHuge), most = vec4(0);
  int i = 0;
  do {
    vec2 step = vec2(i % 3, i / 3) - 1.0, weights = mix(offset * (offset + 0.5 * step), 1.0 - 2.0 * offset * offset, equal(step, vec2(0)));
    vec4 light = lightAt(neighbourOf(middle, i));
    sum += light * (weights.x * weights.y);
    least = min(least, light);
    most = max(most, light);
  } while (++i < 9);
  return clamp(sum, least, most);
}

// The veils of the 3 x 3 pixels.
struct Veiling {
  vec2 own, least, most;
  float contrast;   // The part of their range of luma that is due to those.
  ivec2 strongest;  // Of those that have a transparent instance; x is negative if none has.
};

Veiling veilingOf(ivec2 middle, Neighbourhood around) {
  Veiling veiling = Veiling(vec2(0), vec2(1), vec2(0), 0.0, ivec2(-1));
  vec2 owns = vec2(kHuge, 0);
  float strength = -1.0;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    Summary summary = summaryAt(neighbourOf(middle, i));
    vec2 veil = veilOf(summary);
    float own = veil.x * around.lumas[i / 3][i % 3];
    if (i == 4) veiling.own = veil;
    veiling.least = min(veiling.least, veil);
    veiling.most = max(veiling.most, veil);
    owns = vec2(min(owns.x, own), max(owns.y, own));
    if (summary.instance != kNone && own + veil.y * around.mean.x > strength) {
      strength = own + veil.y * around.mean.x;
      veiling.strongest = neighbourOf(middle, i);
    }
  }
  veiling.contrast = owns.y - owns.x + (veiling.most.y - veiling.least.y) * around.mean.x;
  return veiling;
}

// A thing so thin that the next frame's samples may all miss it.
struct Ridge {
  uint instance;  // kNone if there is none.
  ivec2 beside;
  float besideLuma;
};

// It differs from the samples on both its sides, in light and in shape.
Ridge ridgeAt(ivec2 middle, Neighbourhood around) {
  float luma = around.lumas[1][1];
  vec2 before = vec2(around.lumas[1][0], around.lumas[0][1]), after = vec2(around.lumas[1][2], around.lumas[2][1]), beside = 0.5 * (before + after);
  vec2 heights = mix(vec2(0), abs(luma - beside) - 0.3 * max(beside, luma), greaterThan((luma - before) * (luma - after), vec2(0)));
  if (max(heights.x, heights.y) <= 0.0) return Ridge(kNone, middle, 0.0);
  ivec2 step = heights.x > heights.y ? ivec2(1, 0) : ivec2(0, 1), a = inDrawn(middle - step), b = inDrawn(middle + step);
  vec2 rise = around.ownDepth - vec2(opaqueDepthAt(a), opaqueDepthAt(b));
  float leastRise = frame.pixelSize * (frame.orthographic != 0.0 ? -frame.depthScale : around.ownDepth);
  uint instance = shownInstanceAt(middle);
  bool apart = (instance != shownInstanceAt(a) && instance != shownInstanceAt(b)) || min(rise.x, rise.y) > leastRise || max(rise.x, rise.y) < -leastRise;
  return Ridge(apart ? instance : kNone, b, dot(beside, vec2(step)));
}
