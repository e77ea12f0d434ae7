// How binding numbers are shared out. Each owner names its own, from its base on, in its header of types.
#ifndef SCONCE_BINDINGS_H
#define SCONCE_BINDINGS_H

#include "render/common/language.h"

SHARED_BEGIN

// Set 0 holds what a command is given. These two persist.
const uint kSceneSet = 1;
const uint kTextureSet = 2;

const uint kFrameBindings = 0;
const uint kGeometryBindings = 4;
const uint kLightBindings = 10;
const uint kShadowBindings = 14;
const uint kAmbientBindings = 26;
const uint kFogBindings = 30;
const uint kGBufferBindings = 32;
const uint kTracingBindings = 39;
// For what a pass or a service keeps to itself. Any two may use the same numbers.
const uint kOwnBindings = 40;
const uint kGiBindings = 58;

// A buffer that is read as texels too is declared again this much higher.
const uint kTexelAlias = 64;

SHARED_END
#endif
