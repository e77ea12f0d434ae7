#version 460
// Chooses the light of ambient=auto with gi=off: a share of the direct light that falls on what is in view.
#include "render/common/radiance_image.glsl"
#include "render/passes/ambient/automatic_light.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/lights/light_sample.glsl"
#include "render/common/scattered_pixel.glsl"

const uint kThreads = 256, kSamplesEach = 4;
layout(local_size_x = kThreads) in;
layout(binding = kBindingRadiance) uniform usampler2D radianceImage;
READS(kBindingCounters, Counters counters);

const float kBounceShare = 0.22;
const float kHueShare = 0.35;  // Of the direct light's hue; the rest is white.
const uint kMaxLightsSummed = 32;

struct Tally {
  vec4 matt;   // Weighted roots of the light that matt surfaces show, and the weights.
  vec3 other;  // Roots of the light at any surface, the number of surfaces, and the number of sky pixels.
};
shared Tally tallies[kThreads];

// Metal does not show how much light falls on it. In a scene of few lights they can simply be added up.
float unshadowedLight(vec3 position) {
  float lux = 0.0;
  uint count = counters.viewLights <= kMaxLightsSummed ? counters.viewLights : 0;
  for (uint i = frame.sunCount; i < frame.sunCount + count; ++i) {
    lux += luminance(viewLights[i].intensity) * sampleLight(viewLights[i], position).factor;
  }
  return 0.5 * lux / kPi;
}

// Square roots keep the hot spots beside lamps from dominating the mean.
void tallyPixel(inout Tally tally, ivec2 pixel) {
  float depth = depthAt(pixel);
  vec3 radiance = fetchRadiance(radianceImage, pixel).rgb;
  if (depth == 0.0) {
    tally.other.z += 1.0;
    return;
  }
  SurfacePoint surface = surfaceAt(pixel);
  if (surface.unlit) return;
  vec3 direct = radiance - surface.emissive, albedo = surface.color * (1.0 - surface.metallic);
  if (luminance(direct) >= 0.01 * luminance(surface.emissive)) {
    tally.matt += vec4(sqrt(max(direct, 0.0) / (albedo + 0.03)), 1) * saturate(10.0 * luminance(albedo));
  }
  tally.other.xy += vec2(sqrt(unshadowedLight(relativePosition(vec2(pixel) + 0.5, distanceAtDepth(depth)))), 1);
}

vec3 chosenLight(Tally tally, float sun) {
  vec3 root = tally.matt.rgb / max(tally.matt.a, 1e-6), bounce = root * root;
  bounce = mix(vec3(luminance(bounce)), bounce, kHueShare);
  float surfaces = max(tally.other.y, 1.0), mattShare = saturate(10.0 * tally.matt.a / surfaces);
  bounce = kBounceShare * mix(vec3(square(tally.other.x / surfaces)), bounce, mattShare);
  // The more sky there is in view, the surer it is that the shade is outdoors.
  float outdoors = saturate(5.0 * tally.other.z / (kThreads * kSamplesEach));
  return max(bounce, kSkyShare * sun * square(outdoors));
}

void main() {
  uint thread = gl_LocalInvocationIndex;
  Tally tally = Tally(vec4(0), vec3(0));
  for (uint i = 0; i < kSamplesEach; ++i) tallyPixel(tally, scatteredPixel(thread + i * kThreads, frame.size));
  tallies[thread] = tally;
  [[unroll]] for (uint stride = kThreads / 4; stride > 0; stride /= 4) {
    barrier();
    if (thread < stride) {
      [[unroll]] for (uint i = 1; i < 4; ++i) {
        tally.matt += tallies[thread + i * stride].matt;
        tally.other += tallies[thread + i * stride].other;
      }
      tallies[thread] = tally;
    }
  }
  if (thread != 0) return;
  float sun = sunlitWhite();
  setAutomaticLight(chosenLight(tally, sun), sun);
}
