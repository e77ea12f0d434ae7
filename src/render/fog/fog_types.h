// The fog of one frame: where it is, and not how it is lit.
#ifndef SCONCE_FOG_TYPES_H
#define SCONCE_FOG_TYPES_H

#include "render/common/bindings.h"

SHARED_BEGIN

const uint kBindingFog = kFogBindings;
const uint kBindingFogGrid = kFogBindings + 1;
const uint kBindingFogVolumes = kOwnBindings;

const uint kMaxFogVolumes = 256;
const uint kFogSlices = 64;
const float kFogKnee = 1.0F;  // Metres. Slices are even up to about here, and then grow with the distance.
const float kSkyMetres = 1e5F;
const uint kFogNoisePeriod = 256;

struct FogData {
  vec3 albedo;
  float density;
  float falloff;
  float eyeHeight;  // Above where it begins to thin.
  float anisotropy;
  uint volumeCount;
  vec2 gridPerPixel;  // Texture coordinates.
  float slicesPerOctave;
  float unused;
};
SHARED_SIZE(FogData, 48)

struct GpuFogVolume {
  mat3x4 toLocal;  // Rows, from relative positions.
  vec3 albedo;
  float density;
  vec3 noiseAtEye;
  float noisePerMetre;
  float softness, noise;
  uint sphere;
  uint unused;
};
SHARED_SIZE(GpuFogVolume, 96)

SHARED_END
#endif
