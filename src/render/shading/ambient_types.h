// The light that comes from all around.
#ifndef SCONCE_AMBIENT_TYPES_H
#define SCONCE_AMBIENT_TYPES_H

#include "render/common/bindings.h"

SHARED_BEGIN

const uint kBindingAmbient = kAmbientBindings;
const uint kBindingDfgTable = kAmbientBindings + 1;
const uint kBindingSky = kAmbientBindings + 2;
const uint kBindingPrefilteredEnvironment = kAmbientBindings + 3;

const uint kDfgTableSize = 32;

// Each layer has twice the GGX alpha of the one before. The last has 1, which makes it the cosine lobe.
const uint kPrefilteredLevels = 6;
const float kMinPrefilteredAlpha = 0.03125F;

// The sum of three sources, each in nits.
struct AmbientData {
  vec3 studio;        // The mean radiance of the surroundings that ambient=auto makes up.
  float constant;     // The same from every direction.
  vec2 turn;          // Cosine and sine of the environment's rotation.
  float environment;  // For a texel of 1.
  float daylight;     // The share of the made-up surroundings that is sky, which is blue and can be seen.
  // The disc of a sun that was taken out of the environment to be a light. It is drawn in the sky, and lights nothing.
  vec3 towardsSun;
  float sunRadius;  // Radians.
  vec3 sunRadiance;
  float unused;
};
SHARED_SIZE(AmbientData, 64)

SHARED_END
#endif
