#ifndef SCONCE_FEATURES_GLSL
#define SCONCE_FEATURES_GLSL

#include "render/common/frame_types.h"

layout(constant_id = 0) const uint kFeatures = 0;
const bool kHasShadows = (kFeatures & kFeatureShadows) != 0;
const bool kHasSuns = (kFeatures & kFeatureSuns) != 0;
const bool kHasSources = (kFeatures & kFeatureSources) != 0;
const bool kHasMaskedCasters = (kFeatures & kFeatureMaskedCasters) != 0;
const bool kHasLayers = (kFeatures & kFeatureLayers) != 0;
const bool kHasCrowds = (kFeatures & kFeatureCrowds) != 0;
const bool kHasTints = (kFeatures & kFeatureTints) != 0;
const bool kHasPatterns = (kFeatures & kFeaturePatterns) != 0;

#endif
