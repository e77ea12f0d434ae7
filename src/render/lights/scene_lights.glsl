// Any of the scene's lights, whether it is in view or not.
#ifndef SCONCE_SCENE_LIGHTS_GLSL
#define SCONCE_SCENE_LIGHTS_GLSL

#include "render/common/frame.glsl"
#include "render/gpu_scene/scene.glsl"
#include "render/lights/light_types.h"

// The smallest sphere around a cone with a round end, as an offset from the light and a radius.
vec4 reachOf(GpuLight light) {
  if (light.cosOuter <= 0.0) return vec4(0, 0, 0, light.range);
  bool wide = light.cosOuter < sqrt(0.5);
  float along = wide ? light.cosOuter : 0.5 / light.cosOuter;
  float radius = wide ? sqrt(1.0 - square(light.cosOuter)) : along;
  return vec4(light.direction * along, radius * 1.001) * light.range;
}

ViewLight toViewLight(GpuLight light, uint index) {
  precise vec3 position = light.position - frame.eye, cone = light.direction * light.coneScale;
  return ViewLight(position, light.range, light.intensity, light.coneOffset, cone,
                   (light.flags & kLightShadowed) != 0 ? light.shadowPriority : 0.0, light.shadowRange, light.sourceRadius,
                   index, light.flags, reachOf(light) + vec4(position, 0));
}

ViewLight sceneLight(uint index) { return toViewLight(lights[index], index); }

bool isSun(ViewLight light) { return (light.flags & kLightDirectional) != 0; }

#endif
