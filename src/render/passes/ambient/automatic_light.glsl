// What ambient=auto makes of the directional lights. Every term is in proportion to them, so their unit does not
// matter.
#include "render/common/frame.glsl"
#include "render/lights/light_types.h"
#include "render/passes/ambient/ambient_pass_types.h"

PUSH(SurveyPush);
READS(kBindingViewLights, ViewLight viewLights[]);
WRITES(kBindingAmbient, AmbientData ambient);

const float kSkyShare = 0.16, kHeadlightShare = 0.45;

// The radiance of a white surface that faces all directional lights.
float sunlitWhite() {
  float sun = 0.0;
  for (uint i = 0; i < frame.sunCount; ++i) sun += luminance(viewLights[i].intensity) / kPi;
  return sun;
}

void setAutomaticLight(vec3 light, float sun) {
  light = min(push.headlight != 0 ? vec3(kHeadlightShare * sun) : light, kHuge);
  if (push.change < 1.0) light = mix(ambient.studio, light, push.change);
  // A faint moon over a torchlit yard makes a faint sky.
  float daylight = push.headlight != 0 ? 0.0 : saturate(kSkyShare * sun / max(luminance(light), 1e-30));
  ambient = AmbientData(light, 0.0, vec2(1, 0), 0.0, daylight, vec3(0), 0.0, vec3(0), 0.0);
}
