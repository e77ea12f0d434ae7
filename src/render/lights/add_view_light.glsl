// Adds the scene's lights to the view's.
#include "render/common/culling.glsl"
#include "render/lights/scene_lights.glsl"

WRITES(kBindingViewLights, ViewLight viewLights[]);
WRITES(kBindingLightsReached, uint lightsReached[]);
WRITES(kBindingCounters, Counters counters);
PUSH(CullPush);

void setViewLight(uint slot, uint index, GpuLight light) {
  viewLights[slot] = toViewLight(light, index);
  lightsReached[slot] = 0;
}

void addIfVisible(uint index) {
  GpuLight light = lights[index];
  if ((light.flags & (kLightShining | kLightDirectional)) != kLightShining) return;
  vec4 reach = reachOf(light);
  if (!visible(light.position + reach.xyz, vec3(reach.w), push.culling)) return;
  setViewLight(frame.sunCount + atomicAdd(counters.viewLights, 1), index, light);
}
