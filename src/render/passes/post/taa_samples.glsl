// The 3 x 3 drawn pixels around each pixel of the picture, which a workgroup loads once.
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/post/exposed.glsl"
#include "render/passes/transparency/summary.glsl"

layout(binding = kBindingSource) uniform sampler2D radianceImage;

const uint kSkyInstance = kMaxInstances - 1;

struct Sample {
  vec4 light;     // Exposed.
  float depth;    // Of the opaque surface.
  uint instance;  // The transparent one that shows most, or else the opaque one.
  bool transparent;
  vec2 veil;  // The share of its light that is of transparent things, and the share that they hide.
};

const int kLoadedSide = int(kTileSize) + 3;
shared vec4 loadedLights[kLoadedSide * kLoadedSide];
shared uvec3 loadedSurfaces[kLoadedSide * kLoadedSide];
ivec2 firstLoaded;

vec2 drawnPerPixel() { return vec2(frame.size) / vec2(frame.pictureSize); }

// Where the middle of one of the picture's pixels lies among the drawn ones.
vec2 drawnPoint(uvec2 pixel) { return (vec2(pixel) + 0.5) * drawnPerPixel() + frame.jitter; }

ivec2 inDrawn(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(frame.size) - 1); }

// Every thread calls it.
void loadSamples(bool summarised) {
  uvec2 corner = gl_WorkGroupID.xy * kTileSize;
  firstLoaded = inDrawn(ivec2(floor(drawnPoint(corner)))) - 1;
  ivec2 span = min(inDrawn(ivec2(floor(drawnPoint(corner + kTileSize - 1)))) + 2 - firstLoaded, kLoadedSide);
  for (int i = int(gl_LocalInvocationIndex); i < span.x * span.y; i += int(kTileSize * kTileSize)) {
    ivec2 place = ivec2(i % span.x, i / span.x), pixel = inDrawn(firstLoaded + place);
    float depth = texelFetch(depthImage, pixel, 0).x;
    uvec3 words = uvec3(floatBitsToUint(depth), depth > 0.0 ? instanceOf(texelFetch(gbufferA, pixel, 0)) : kSkyInstance, 0);
    if (summarised) {
      Summary summary = summaryAt(pixel);
      if (summary.instance != kNone) words.y = summary.instance | kMaxInstances;
      words.z = packUnorm2x16(vec2(summary.ownShare, 1.0 - luminance(summary.through)));
    }
    loadedLights[place.y * kLoadedSide + place.x] = exposed(texelFetch(radianceImage, pixel, 0));
    loadedSurfaces[place.y * kLoadedSide + place.x] = words;
  }
  barrier();
}

Sample sampleAt(ivec2 pixel) {
  int place = (pixel.y - firstLoaded.y) * kLoadedSide + pixel.x - firstLoaded.x;
  uvec3 words = loadedSurfaces[place];
  return Sample(loadedLights[place], uintBitsToFloat(words.x), words.y % kMaxInstances, words.y >= kMaxInstances, unpackUnorm2x16(words.z));
}

vec4 toYCoCg(vec4 c) { return vec4(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b), c.a); }
vec4 fromYCoCg(vec4 c) { return vec4(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z, c.w); }
float lumaOf(vec4 light) { return toYCoCg(light).x; }

struct Neighbourhood {
  vec4 least, most, mean, deviation;  // YCoCg.
  vec4 brightest;
  vec4 interpolated;
  ivec2 nearest;
  float nearestDepth;
};

// Dodgson's interpolating quadratic, for a point that is `t` from the middle one of three.
vec3 quadraticWeights(float t) { return vec3(t * t - 0.5 * t, 1.0 - 2.0 * t * t, t * t + 0.5 * t); }

Neighbourhood neighbourhoodOf(ivec2 middle, vec2 offset) {
  Neighbourhood around = Neighbourhood(vec4(kHuge), vec4(-kHuge), vec4(0), vec4(0), vec4(0), vec4(0), middle, sampleAt(middle).depth);
  vec3 inX = quadraticWeights(offset.x), inY = quadraticWeights(offset.y);
  [[unroll]] for (int i = 0; i < 9; ++i) {
    ivec2 pixel = middle + ivec2(i % 3, i / 3) - 1;
    Sample one = sampleAt(pixel);
    vec4 color = toYCoCg(one.light);
    bool nearer = one.depth > around.nearestDepth;
    around = Neighbourhood(min(around.least, color), max(around.most, color), around.mean + color / 9.0, around.deviation + color * color / 9.0,
                           max(around.brightest, one.light), around.interpolated + color * (inX[i % 3] * inY[i / 3]),
                           nearer ? pixel : around.nearest, nearer ? one.depth : around.nearestDepth);
  }
  around.deviation = sqrt(max(around.deviation - around.mean * around.mean, 0.0));
  around.interpolated = max(fromYCoCg(clamp(around.interpolated, around.least, around.most)), 0.0);
  around.nearest = inDrawn(around.nearest);
  return around;
}

// What transparent things do to them.
struct Veiling {
  vec2 least, most;
  float contrast;   // The part of their range of luma that is due to those.
  ivec2 strongest;  // Of those that have a transparent instance; x is negative if none has.
};

Veiling veilingOf(ivec2 middle, float meanLuma) {
  Veiling veiling = Veiling(vec2(1), vec2(0), 0.0, ivec2(-1));
  vec2 owns = vec2(kHuge, 0);
  float strength = -1.0;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    ivec2 pixel = middle + ivec2(i % 3, i / 3) - 1;
    Sample one = sampleAt(pixel);
    float own = one.veil.x * lumaOf(one.light);
    veiling.least = min(veiling.least, one.veil);
    veiling.most = max(veiling.most, one.veil);
    owns = vec2(min(owns.x, own), max(owns.y, own));
    if (one.transparent && own + one.veil.y * meanLuma > strength) {
      strength = own + one.veil.y * meanLuma;
      veiling.strongest = inDrawn(pixel);
    }
  }
  veiling.contrast = owns.y - owns.x + (veiling.most.y - veiling.least.y) * meanLuma;
  return veiling;
}

// A thing so thin that the next frame's samples may all miss it.
struct Ridge {
  bool found;
  ivec2 beside;
  float besideLuma;
};

// It differs from the samples on both its sides, in shape and in light.
Ridge ridgeAt(ivec2 middle, Sample own) {
  Ridge ridge = Ridge(false, middle, 0.0);
  float luma = lumaOf(own.light);
  [[unroll]] for (int axis = 0; axis < 2; ++axis) {
    ivec2 step = ivec2(1 - axis, axis);
    Sample a = sampleAt(middle - step), b = sampleAt(middle + step);
    vec2 rise = own.depth - vec2(a.depth, b.depth), lumas = vec2(lumaOf(a.light), lumaOf(b.light));
    float beside = 0.5 * (lumas.x + lumas.y), leastRise = frame.pixelSize * (frame.orthographic != 0.0 ? -frame.depthScale : own.depth);
    bool apart = (own.instance != a.instance && own.instance != b.instance) || min(rise.x, rise.y) > leastRise || max(rise.x, rise.y) < -leastRise;
    if (apart && (luma - lumas.x) * (luma - lumas.y) > 0.0 && abs(luma - beside) > 0.3 * max(luma, beside)) ridge = Ridge(true, inDrawn(middle + step), beside);
  }
  return ridge;
}
