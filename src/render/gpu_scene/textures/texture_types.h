// Textures by index. A handle is two words: a texture's place with its sampler in the top bits, and its width and
// height, less one, below two flags. If the first is kNone there is no texture.
#ifndef SCONCE_TEXTURE_TYPES_H
#define SCONCE_TEXTURE_TYPES_H

#include "render/common/bindings.h"

SHARED_BEGIN

const uint kHandleSideBits = 15;
// Below the first level, alpha is the share that passes the cutoff of the materials that have the handle.
const uint kHandleHoldsCoverage = 1u << 30;
// A normal's x is red times alpha, and its y is green. Blue is sqrt(1 - the mean normal's length).
// So x has BC3's alpha to itself, and plain BC5 reads rightly too.
const uint kHandlePacksNormals = 1u << 31;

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

// In kTextureSet, without. Each format has two sheets, of which the odd one is sRGB. A place is half the sheet's
// number, above the first of a texture's tiles, which follow each other row by row and level by level. A tile has one
// more column and row of texels or of blocks, from its neighbours, so that a bilinear sample never leaves it.
const uint kSheetLinear = 0, kSheetSrgb = 1;
const uint kSheetLinearBc1 = 2, kSheetSrgbBc1 = 3;
const uint kSheetLinearBc3 = 4, kSheetSrgbBc3 = 5;
const uint kSheetCount = 6;
const uint kSheetShift = 21;
const uint kAtlasTileTexels = 16;
const uint kAtlasLayerTexels = 1024;  // Along a side.
const uint kTexelTilePitch = kAtlasTileTexels + 1, kTexelRowTiles = kAtlasLayerTexels / kTexelTilePitch;
const uint kBlockTilePitch = kAtlasTileTexels + 4, kBlockRowTiles = kAtlasLayerTexels / kBlockTilePitch;

SHARED_END
#endif
