// The binding number of every resource that more than one shader or pass uses.
#ifndef SCONCE_SHARED_SLOTS_H
#define SCONCE_SHARED_SLOTS_H

#include "render/common/language.h"

SHARED_BEGIN

// For one pass's own inputs and outputs.
const uint kSlotLocal0 = 0;
const uint kSlotLocal1 = 1;
const uint kSlotLocal2 = 2;
const uint kSlotLocal3 = 3;
const uint kSlotLocal4 = 4;

// The scene.
const uint kSlotVertices = 10;
const uint kSlotAttributes = 11;
const uint kSlotIndices = 12;
const uint kSlotClusters = 13;
const uint kSlotMeshes = 14;
const uint kSlotMaterials = 15;
const uint kSlotAlphaMaps = 16;
const uint kSlotInstances = 17;
const uint kSlotMotions = 18;
const uint kSlotLights = 19;
const uint kSlotBatches = 20;
const uint kSlotTreeNodes = 21;  // Of whichever octree is being walked.
const uint kSlotTreeCells = 22;
const uint kSlotTextures = 23;  // One for each TextureSlot.

const uint kSlotEffectValues = 30;
const uint kSlotEffectTexels = 31;

// A view.
const uint kSlotFrame = 32;
const uint kSlotCounters = 33;
const uint kSlotDepth = 34;
const uint kSlotGBuffer = 35;
const uint kSlotGBufferB = 36;
const uint kSlotDepthPyramid = 37;
const uint kSlotRadiance = 38;
const uint kSlotDrawList = 39;
const uint kSlotBatchCounts = 40;
const uint kSlotDrawnIn = 41;
const uint kSlotDrawn = 42;
const uint kSlotViewLights = 43;
const uint kSlotViewLightOf = 44;
const uint kSlotLightUses = 45;
const uint kSlotLightLists = 46;

// The rasteriser in compute.
const uint kSlotVisibility = 47;
const uint kSlotTriangleRuns = 48;
const uint kSlotRasterWork = 49;

// Glass and blended surfaces.
const uint kSlotFragments = 80;
const uint kSlotFragmentHeads = 81;
const uint kSlotTransparentTiles = 82;
const uint kSlotTransparencyWork = 83;

// Shadows.
const uint kSlotShadowAtlas = 50;
const uint kSlotShadowPages = 51;
const uint kSlotShadowStaticCache = 52;
const uint kSlotShadowTable = 53;
const uint kSlotShadowRequests = 54;
const uint kSlotShadowWork = 55;
const uint kSlotShadowJobs = 56;
const uint kSlotShadowSparePages = 57;

// Ambient light and the finished picture.
const uint kSlotAmbient = 60;
const uint kSlotDfgTable = 61;
const uint kSlotSky = 62;
const uint kSlotPrefilteredEnvironment = 63;
const uint kSlotExposure = 64;

SHARED_END
#endif
