#ifndef SCONCE_GBUFFER_TYPES_H
#define SCONCE_GBUFFER_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

const uint kBindingDepth = kGBufferBindings;
const uint kBindingGBufferA = kGBufferBindings + 1;
const uint kBindingGBufferB = kGBufferBindings + 2;
const uint kBindingLayerImage = kGBufferBindings + 3;

SHARED_END
#endif
