// The light that fog sends to the eye. docs/fog.md explains the method.
#ifndef SCONCE_FOG_PASS_TYPES_H
#define SCONCE_FOG_PASS_TYPES_H

#include "render/common/bindings.h"

SHARED_BEGIN

// The transparency pass reads the first two, so they avoid its bindings.
const uint kBindingFogRays = kOwnBindings + 10;
const uint kBindingFogLight = kOwnBindings + 11;
const uint kBindingFogSamples = kOwnBindings + 12;
const uint kBindingFogLists = kOwnBindings + 13;
const uint kBindingFrontDepth = kOwnBindings + 14;
// For each ray: its sunlight over its opacity, packed, and its length.
const uint kBindingOldFogSunlight = kOwnBindings + 15;
const uint kBindingFogSunlight = kOwnBindings + 16;

// A texel has a block of pixels, and in each layer a ray through one of them, or none. The first layer takes the
// block's first pixel, and the second the one that is most unlike that in depth. Two more do the same for the nearest
// glass.
const uint kFogLayerOfSurfaces = 0, kFogLayerOfGlass = 2;

// For each tile of 16 x 16 texels: its length, and then view lights. One that has overflowed has the number of all
// lights in view, and stands for those.
const uint kFogListWords = 1024;

struct FogPush {
  uint shift;  // From pixels to texels.
  uint layerCount;
  uint panels;       // Of the quadrature along a ray.
  uint sampleCount;  // Of lamps, as many of suns, and half as many of the air around: 2 or 4.
  uint round;        // Moves the samples.
  uint historyValid;
};

SHARED_END
#endif
