// The lights of one frame.
#ifndef SCONCE_LIGHT_TYPES_H
#define SCONCE_LIGHT_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

const uint kFixedLightCount = 16;
const uint kLodBiasSteps = 8;

// A light that survived culling. Directional ones come first.
struct ViewLight {
  vec3 position;  // Relative.
  float range;
  vec3 intensity;
  float coneOffset;
  vec3 cone;           // Its direction times the cone's scale; 0 for a point light.
  float shadowDetail;  // 0 for no shadow.
  float shadowRange;
  float sourceRadius;
  uint lodBias;  // How often its shadow is halved to fit the atlas.
  uint index;    // In the scene.
  vec4 bounds;   // A relative sphere around all that it reaches.
};
SHARED_SIZE(ViewLight, 80)

// What a view light's pixels asked for.
struct LightUse {
  uint reached;
  uint facesRequested, facesDrawn;  // A bit for each.
  uint overflowed;                  // A request was lost, so only the coarsest shadow is whole.
  uint pageCounts[kLodBiasSteps];   // By shrink.
};
SHARED_SIZE(LightUse, 48)

// Kept for each of the scene's lights from frame to frame.
struct LightMemory {
  uint viewLight;  // Counts only if that view light points back.
  float rank;      // Its place in the queue for shrinking.
};
SHARED_SIZE(LightMemory, 8)

// A list is its length and then its view lights. One that is longer than its room stands for its parent: a tile's
// for the region's, and a region's for all lights. So there is no cap, only a slower frame.
const uint kTileListWords = 256;
const uint kRegionListWords = 2048;

// Which of the scene's contents the shaders are specialised for.
const uint kFeatureShadows = 1;
const uint kFeatureSuns = 2;
const uint kFeatureSoftShadows = 4;
const uint kFeatureMaskedCasters = 8;
const uint kFeatureCoats = 16;  // Clearcoat and sheen.

SHARED_END
#endif
