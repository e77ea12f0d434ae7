// What TAA keeps for each pixel of the picture. Its colour is in nits, so exposure may change freely.
#include "render/common/frame.glsl"
#include "render/passes/post/exposed.glsl"

layout(binding = kBindingHistory) uniform usampler2D history;
layout(binding = kBindingOldTaaState) uniform usampler2D oldStates;

const uint kLockFrames = 7;

struct TaaState {
  float weight;  // Of the colour, in whole samples.
  uint range;    // The distance of its opaque surface, as `rangeOf` gives it.
  vec2 veil;     // As taa_samples.glsl has it.
  // A lock says that a thin thing was here lately. The range is then that thing's.
  uint lockFrames;
  uint lockInstance;
  float lockTone;  // Of what was beside it.
};

// The logarithm of a distance, in 64ths of an octave.
uint rangeOf(float depth) {
  return depth > 0.0 ? uint(clamp(64.0 * log2(max(distanceAtDepth(depth) - frame.orthographic * frame.nearPlane, 1e-9)) + 768.0, 0.0, 2047.0)) : 2047;
}

// That of a luma, in quarter stops.
float toneOf(float luma) { return clamp(4.0 * log2(luma + 1e-3) + 40.0, 0.0, 127.0); }

uvec4 packTaaState(TaaState state) {
  uvec4 steps = uvec4(vec4(min(4.0 * state.weight, 63.0), state.lockTone, 127.0 * state.veil) + 0.5);
  return uvec4(state.lockInstance | (steps.x << 23) | (state.lockFrames << 29), state.range | (steps.y << 11) | (steps.z << 18) | (steps.w << 25), 0, 0);
}

ivec2 inPicture(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(frame.pictureSize) - 1); }

TaaState oldStateAt(vec2 point) {
  uvec2 words = texelFetch(oldStates, inPicture(ivec2(point)), 0).xy;
  return TaaState(float((words.x >> 23) & 63u) / 4.0, words.y & 2047u, vec2((words.yy >> uvec2(18, 25)) & 127u) / 127.0, words.x >> 29, words.x & 0x7FFFFFu,
                  float((words.y >> 11) & 127u));
}

// Keys' cubic. It is a little sharper than Catmull-Rom's 0.5, since history is resampled again and again.
vec4 cubicWeights(float t) {
  const float kSharpness = 0.65;
  float s = 1.0 - t, rise = t * t * (3.0 - 2.0 * t), before = kSharpness * t * s * s, after = kSharpness * t * t * s;
  return vec4(-before, 1.0 - rise + after, rise + before, -after);
}

// Bicubic without the corners, and exposed. Its undershoot is limited, as it would draw a black ring around a lamp.
// `brightest` returns the maximum of the four nearest texels, in nits.
vec4 historyAt(vec2 point, out vec4 brightest) {
  vec2 part = fract(point - 0.5);
  ivec2 first = ivec2(floor(point - 0.5)) - 1;
  vec4 inX = cubicWeights(part.x), inY = cubicWeights(part.y);
  vec4 sum = vec4(0), least = vec4(kHuge), most = vec4(0);
  float total = 0.0;
  // The outer ones come first, so that their weights are gone before the bounds need registers.
  const int kTaps[12] = int[](1, 2, 13, 14, 4, 7, 8, 11, 5, 6, 9, 10);
  [[unroll]] for (int i = 0; i < 12; ++i) {
    int x = kTaps[i] % 4, y = kTaps[i] / 4;
    vec4 texel = fetchRadiance(history, inPicture(first + ivec2(x, y)));
    sum += texel * (inX[x] * inY[y]);
    total += inX[x] * inY[y];
    if (i >= 8) least = min(least, texel);
    if (i >= 8) most = max(most, texel);
  }
  brightest = most;
  return exposed(max(sum / total, 0.7 * least));
}
