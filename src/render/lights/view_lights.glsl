// Read access to the view's lights.
#ifndef SCONCE_VIEW_LIGHTS_GLSL
#define SCONCE_VIEW_LIGHTS_GLSL

#include "render/common/software.glsl"
#include "render/lights/light_types.h"

READS(kBindingViewLights, ViewLight viewLights[]);
FETCHES(kBindingViewLights, viewLightTexels);
RECORD_ACCESSOR(ViewLight, VIEW_LIGHT, viewLightAt, viewLights, viewLightTexels)

#endif
