// Textures by index. A handle is two words: a texture's place with its sampler in the top bits, and its width and
// height in 16 bits each. If the first is kNone there is no texture.
#ifndef SCONCE_TEXTURE_TYPES_H
#define SCONCE_TEXTURE_TYPES_H

#include "render/common/bindings.h"

SHARED_BEGIN

const uint kSamplerShift = 23;
const uint kSamplerCount = 512;
const uint kSamplerMagnifiesNearest = 1;
const uint kSamplerMinifiesNearest = 2;
const uint kSamplerHasMips = 4;
const uint kSamplerAnisotropic = 8;
const uint kSamplerWrapUShift = 4, kSamplerWrapVShift = 6;
const uint kSamplerTakesNearestMip = 256;
const uint kWrapRepeat = 0, kWrapClamp = 1, kWrapMirror = 2;  // As sconce::Wrap.
const uint kMaxAnisotropy = 8;

// In kTextureSet, with descriptor indexing. A place is an element of the heap.
const uint kHeapSamplers = 0;
const uint kHeapImages = 1;

// In kTextureSet, without. A place is the first of a texture's tiles, which follow each other row by row and level by
// level. A tile has one more column and row, from its neighbours, so that a bilinear sample never leaves it.
const uint kAtlasLinear = 0;
const uint kAtlasSrgb = 1;
const uint kAtlasTileTexels = 16;
const uint kAtlasTilePitch = kAtlasTileTexels + 1;
const uint kAtlasLayerTexels = 1024;  // Along a side.
const uint kAtlasRowTiles = kAtlasLayerTexels / kAtlasTilePitch;
const uint kAtlasLayerTiles = kAtlasRowTiles * kAtlasRowTiles;

SHARED_END
#endif
