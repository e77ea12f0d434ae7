// Turns one of the scene's lights into a view light.
#include "render/common/culling.glsl"
#include "render/lights/light_types.h"
#include "render/gpu_scene/scene.glsl"

WRITES(kSlotViewLights, ViewLight viewLights[]);
WRITES(kSlotViewLightOf, LightMemory lightMemories[]);
WRITES(kSlotLightUses, LightUse lightUses[]);
WRITES(kSlotCounters, Counters counters);

layout(push_constant) uniform Push {
  uint culling;
  float shadowDetail;  // 0 turns shadows off.
  uint count;
};

// The smallest sphere around a cone with a round end, as an offset from the light and a radius.
vec4 reachOf(GpuLight light) {
  if (light.cosOuter <= 0.0) return vec4(0, 0, 0, light.range);
  bool wide = light.cosOuter < sqrt(0.5);
  float along = wide ? light.cosOuter : 0.5 / light.cosOuter;
  float radius = wide ? sqrt(1.0 - square(light.cosOuter)) : along;
  return vec4(light.direction * along, radius * 1.001) * light.range;
}

void setViewLight(uint slot, uint index, GpuLight light) {
  vec3 position = light.position - frame.eye;
  float detail = (light.flags & kLightShadowed) != 0 ? shadowDetail * light.shadowPriority : 0.0;
  viewLights[slot] = ViewLight(position, light.range, light.intensity, light.coneOffset,
                               light.direction * light.coneScale, detail, light.shadowRange, light.sourceRadius, 0, index,
                               reachOf(light) + vec4(position, 0));
  lightUses[slot] = LightUse(0, 0, 0, 0, uint[](0, 0, 0, 0, 0, 0, 0, 0));
  if (index != kNone) lightMemories[index].viewLight = slot;
}

void addIfVisible(uint index) {
  GpuLight light = lights[index];
  if ((light.flags & (kLightShining | kLightDirectional)) != kLightShining) return;
  vec4 reach = reachOf(light);
  if (!visible(light.position + reach.xyz, vec3(reach.w), culling)) return;
  setViewLight(frame.sunCount + atomicAdd(counters.viewLights, 1), index, light);
}
