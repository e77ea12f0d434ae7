// Occlusion queries for the bounding spheres of animated models.
#ifndef SCONCE_HIDDEN_MODEL_TYPES_H
#define SCONCE_HIDDEN_MODEL_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

const uint kBindingModelBalls = kOwnBindings;
const uint kBindingModelVerdicts = kOwnBindings + 1;  // A word for each ball, of these bits:
const uint kBallMayShow = 1;
const uint kBallMayShadow = 2;

const uint kMaxModelBalls = 16384;  // Further models are posed.

struct TestBallsPush {
  float eyeTravel;  // Metres that the eye may move while the verdicts hold.
};

SHARED_END
#endif
