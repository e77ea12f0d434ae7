#version 460
// Meters the picture from a histogram of its luminance, and moves the exposure towards that. It ignores black and unlit
// pixels, and those that are nearly black in a picture with something bright.
#include "render/common/radiance_image.glsl"
#include "render/passes/post/post_types.h"
#include "render/common/scattered_pixel.glsl"
#include "render/common/math.glsl"

const uint kBins = 256, kSamplesEach = 24;
layout(local_size_x = kBins) in;
PUSH(MeterPush);
layout(binding = kBindingSource) uniform usampler2D radianceImage;
WRITES(kBindingExposure, ExposureData exposure);
WRITES(kBindingCounters, Counters counters);

const float kLowestStop = -32.0, kBinsPerStop = 4.0;
const uint kStepsPerBin = 256;
const float kWhiteNits = 1.2;  // What saturates a sensor at an EV100 of 0, by ISO 12232.
// The shares of the pixels, from the darkest, between which the mean is taken: shade and lamps are left out.
const vec2 kMeteredShares = vec2(0.4, 0.95);

// Each bin also sums where in it its samples lie, so that the result scales smoothly with the light.
shared uint counts[kBins], stepSums[kBins], groupCounts[kBins / 16];
shared uint meteredSteps, topBin, leastSteps;

void addSample(vec4 radiance) {
  float nits = luminance(radiance.rgb);
  if (!(nits > 0.0) || radiance.a > 0.5) return;
  uint step =
      uint(clamp((log2(nits) - kLowestStop) * kBinsPerStop * kStepsPerBin + 0.5, 0.0, kBins * kStepsPerBin - 1.0));
  atomicAdd(counts[step / kStepsPerBin], 1);
  atomicAdd(stepSums[step / kStepsPerBin], step);
}

// Returns how many samples are in darker bins, and in all.
uvec2 countDarker(uint bin) {
  if (bin < kBins / 16) groupCounts[bin] = 0;
  barrier();
  atomicAdd(groupCounts[bin / 16], counts[bin]);
  barrier();
  uvec2 sums = uvec2(0);
  for (uint i = 0; i < 16; ++i) {
    sums += uvec2((i < bin / 16 ? groupCounts[i] : 0) + (i < bin % 16 ? counts[bin / 16 * 16 + i] : 0), groupCounts[i]);
  }
  barrier();
  return sums;
}

// A backdrop is very dark both in nits and beside the brightest half percent of the picture.
float shareThatCounts(uint bin) {
  const float kDimStop = -7.0;
  float stop = bin / kBinsPerStop + kLowestStop, belowTop = (float(topBin) - bin) / kBinsPerStop;
  return max(smoothstep(kDimStop - 3.0, kDimStop, stop), 1.0 - smoothstep(6.0, 9.0, belowTop));
}

// The more of the picture is this bright, the fewer stops above middle grey may it be. So lit rooms among dark ones are
// not burnt out, and the dark around a pool of light stays dark. `meanSteps` is what would be metered otherwise.
float leastStepsFor(float steps, float brighterShare, float meanSteps) {
  const float kLampShare = 0.04, kStepsPerStop = kStepsPerBin * kBinsPerStop;
  float headroom = max(1.8 + 0.7 * log2(0.25 / brighterShare), 1.8), reach = 3.0 + 100.0 * (brighterShare - kLampShare);
  return brighterShare < kLampShare ? 0.0 : max(min(steps - headroom * kStepsPerStop, meanSteps + reach * kStepsPerStop), 0.0);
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
  ev100 = min(max(ev100, push.minEv100), push.maxEv100);
  exposure = ExposureData(exp2(push.compensation - ev100) / kWhiteNits, ev100, uint(settled || nits > 0.0), 0.0);
  counters.meteredLuminance = nits;
  counters.exposureEv100 = ev100 - push.compensation;
}

void main() {
  uint bin = gl_LocalInvocationIndex;
  counts[bin] = stepSums[bin] = 0;
  if (bin == 0) meteredSteps = topBin = leastSteps = 0;
  barrier();
  for (uint first = 0; first < kSamplesEach; first += 6) {
    vec4 samples[6];  // Fetched together, so that their latencies overlap.
    [[unroll]] for (uint i = 0; i < 6; ++i) {
      samples[i] = fetchRadiance(radianceImage, scatteredPixel(bin + (first + i) * kBins, push.size));
    }
    [[unroll]] for (uint i = 0; i < 6; ++i) addSample(samples[i]);
  }
  barrier();
  const float kSamples = kBins * kSamplesEach, kFixedPoint = 1024.0;
  float steps = float(stepSums[bin]) / max(counts[bin], 1);
  uvec2 sums = countDarker(bin);
  if (sums.y - sums.x > 0.005 * kSamples) atomicMax(topBin, bin);
  barrier();
  counts[bin] = uint(counts[bin] * shareThatCounts(bin) + 0.5);
  sums = countDarker(bin);
  if (counts[bin] > 0) {
    vec2 span = clamp(vec2(sums.x, sums.x + counts[bin]) / sums.y, kMeteredShares.x, kMeteredShares.y);
    atomicAdd(meteredSteps, uint((span.y - span.x) / (kMeteredShares.y - kMeteredShares.x) * steps * kFixedPoint + 0.5));
  }
  barrier();
  float meanSteps = meteredSteps / kFixedPoint;
  if (counts[bin] > 0) atomicMax(leastSteps, uint(leastStepsFor(steps, (sums.y - sums.x) / kSamples, meanSteps)));
  barrier();
  float nits = sums.y > 0 ? exp2(max(meanSteps, leastSteps) / (kStepsPerBin * kBinsPerStop) + kLowestStop) : 0.0;
  if (bin == 0) adapt(nits, sums.y / kSamples);
}
