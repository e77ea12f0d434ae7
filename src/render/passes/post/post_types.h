// What the passes from radiance to picture share with their host.
#ifndef SCONCE_POST_TYPES_H
#define SCONCE_POST_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

const uint kBindingSource = kOwnBindings;
const uint kBindingTarget = kOwnBindings + 1;
const uint kBindingExposure = kOwnBindings + 2;
const uint kBindingHistory = kOwnBindings + 3;
const uint kBindingBloom = kOwnBindings + 4;
const uint kBindingColorTable = kOwnBindings + 5;
const uint kBindingLook = kOwnBindings + 6;
const uint kBindingCoverage = kOwnBindings + 7;
const uint kBindingOldTaaState = kOwnBindings + 8;
const uint kBindingTaaState = kOwnBindings + 9;
const uint kBindingSparkSums = kOwnBindings + 10;

const float kMiddleGrey = 0.18F;

struct ExposureData {
  float scale;   // From nits to exposed light, in which 1 is the white of a picture with no tone mapper.
  float ev100;   // Before compensation.
  uint settled;  // 0 until there has been something to meter.
  float unused;
};
SHARED_SIZE(ExposureData, 16)

struct MeterPush {
  uvec2 size;
  float minEv100, maxEv100;  // A fixed exposure is both.
  float rise, fall;          // The most stops by which it may change in this frame.
  float compensation;
  uint historyValid;
  uint headlit;
  uint unused;
};

const uint kTaaGroupWidth = 16, kTaaGroupHeight = 8;

struct TaaPush {
  uint historyValid;
};

struct CoverPush {
  uint summarised;  // There is a TransparencySummary.
};

struct AddSparksPush {
  float nitsPerStep;
};

struct StretchPush {
  uvec2 from, to;
};

struct BloomUpPush {
  float ownShare;
};

const uint kToneMapperAgx = 0;
const uint kToneMapperAces = 1;
const uint kToneMapperNeutral = 2;

// How exposed light becomes a picture, in the order of use.
struct Look {
  float bloom, vignette, contrast;
  uint toneMapper;
  mat4 colorMatrix;  // White balance and saturation, in the upper 3 x 3.
  vec3 lift;
  float dither;  // Steps of 8 bits.
  vec3 gain;
  uint shaped;  // Whether lift, gamma or gain do anything.
  vec3 inverseGamma;
  uint tableSize;    // 0 for no table.
  vec3 tableScale;   // With the offset, from a colour to a place in the table from 0 to 1.
  uint transparent;  // Whether the background is.
  vec3 tableOffset;
  float sharpness;
};
SHARED_SIZE(Look, 160)

SHARED_END
#endif
