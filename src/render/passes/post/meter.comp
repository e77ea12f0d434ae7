#version 460
// Meters the picture from a histogram of its luminance, and moves the exposure towards that. Black and unlit pixels
// have no say.
#include "render/passes/post/post_types.h"
#include "render/common/scattered_pixel.glsl"
#include "render/common/math.glsl"

const uint kBins = 256, kSamplesEach = 24;
layout(local_size_x = kBins) in;
PUSH(MeterPush);
layout(binding = kBindingSource) uniform sampler2D radianceImage;
WRITES(kBindingExposure, ExposureData exposure);
WRITES(kBindingCounters, Counters counters);

const float kLowestStop = -32.0, kBinsPerStop = 4.0;
const uint kStepsPerBin = 256;
const float kWhiteNits = 1.2;  // What saturates a sensor at an EV100 of 0, by ISO 12232.
// The shares of the pixels, from the darkest, between which the mean is taken: shade and lamps are left out.
const vec2 kMeteredShares = vec2(0.4, 0.95);

// Each bin also sums where in it its samples lie, so that the result scales smoothly with the light.
shared uint counts[kBins], stepSums[kBins], groupCounts[kBins / 16];
shared uint meteredSteps;

void addSample(vec4 radiance) {
  float nits = luminance(radiance.rgb);
  if (!(nits > 0.0) || radiance.a > 0.5) return;
  uint step =
      uint(clamp((log2(nits) - kLowestStop) * kBinsPerStop * kStepsPerBin + 0.5, 0.0, kBins * kStepsPerBin - 1.0));
  atomicAdd(counts[step / kStepsPerBin], 1);
  atomicAdd(stepSums[step / kStepsPerBin], step);
}

// `filled` is the share of the picture that was metered.
void adapt(float nits, float filled) {
  bool settled = push.historyValid != 0 && exposure.settled != 0;
  float ev100 = settled ? exposure.ev100 : 0.0;
  if (nits > 0.0) {
    float wanted = log2(nits / (kMiddleGrey * kWhiteNits));
    wanted -= 1.0 - smoothstep(0.3, 0.7, filled);  // A subject on black is the picture's light tone, not its middle.
    if (push.headlit != 0) wanted = 0.0;  // The light is known, so a dark model stays dark and a white one white.
    ev100 = settled ? ev100 + clamp(wanted - ev100, -push.fall, push.rise) : wanted;
  }
  ev100 = min(max(ev100, push.least), push.most);
  exposure = ExposureData(exp2(push.compensation - ev100) / kWhiteNits, ev100, uint(settled || nits > 0.0), 0.0);
  counters.meteredLuminance = nits;
  counters.exposureEv100 = ev100 - push.compensation;
}

void main() {
  uint bin = gl_LocalInvocationIndex;
  counts[bin] = stepSums[bin] = 0;
  if (bin < kBins / 16) groupCounts[bin] = 0;
  if (bin == 0) meteredSteps = 0;
  barrier();
  uvec2 size = textureSize(radianceImage, 0);
  for (uint first = 0; first < kSamplesEach; first += 6) {
    vec4 samples[6];  // Fetched together, so that their latencies overlap.
    [[unroll]] for (uint i = 0; i < 6; ++i) {
      samples[i] = texelFetch(radianceImage, scatteredPixel(bin + (first + i) * kBins, size), 0);
    }
    [[unroll]] for (uint i = 0; i < 6; ++i) addSample(samples[i]);
  }
  barrier();
  atomicAdd(groupCounts[bin / 16], counts[bin]);
  barrier();

  uint darker = 0, total = 0;
  for (uint i = 0; i < 16; ++i) {
    total += groupCounts[i];
    darker += (i < bin / 16 ? groupCounts[i] : 0) + (i < bin % 16 ? counts[bin / 16 * 16 + i] : 0);
  }
  const float kFixedPoint = 1024.0;
  if (counts[bin] > 0) {
    vec2 span = clamp(vec2(darker, darker + counts[bin]) / total, kMeteredShares.x, kMeteredShares.y);
    float weight = (span.y - span.x) / (kMeteredShares.y - kMeteredShares.x);
    atomicAdd(meteredSteps, uint(weight * float(stepSums[bin]) / counts[bin] * kFixedPoint + 0.5));
  }
  barrier();
  float nits = total > 0 ? exp2(meteredSteps / (kFixedPoint * kStepsPerBin * kBinsPerStop) + kLowestStop) : 0.0;
  if (bin == 0) adapt(nits, float(total) / (kBins * kSamplesEach));
}
