#ifndef SCONCE_AMBIENT_PASS_TYPES_H
#define SCONCE_AMBIENT_PASS_TYPES_H

#include "render/shading/ambient_types.h"

SHARED_BEGIN

const uint kBindingNoisyOcclusion = kOwnBindings;
const uint kBindingOcclusion = kOwnBindings + 1;

struct OcclusionPush {
  float radiusMetres;
};

struct SurveyPush {
  float change;  // How far to go from the last frame's light to this one's: 1 forgets it.
  uint headlight;
};

struct AddAmbientPush {
  uint occluded;
  float skyScale;
};

SHARED_END
#endif
