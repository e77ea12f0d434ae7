// The lights that a cell lists, and then the suns. It needs the scene and the ViewLights.
#ifndef SCONCE_CELL_LIGHTS_GLSL
#define SCONCE_CELL_LIGHTS_GLSL

#include "render/common/features.glsl"
#include "render/gi/cache.glsl"
#include "render/lights/light_sample.glsl"
#include "render/lights/scene_lights.glsl"
#include "render/lights/view_lights.glsl"

uint cellSunCount() { return kHasSuns ? min(frame.sunCount, kCellSunRays) : 0; }
uint cellSunRays() { return cellSunCount() == 0 ? 0 : kCellSunRays / cellSunCount() * cellSunCount(); }

// Its intensity has its weight. One that is not there, or has gone, is black.
ViewLight lightOfCell(GiCell cell, uint number) {
  if (number >= kCellLights) {
    ViewLight sun = viewLightAt((number - kCellLights) % max(cellSunCount(), 1));
    sun.intensity *= float(cellSunCount()) / max(cellSunRays(), 1);
    return sun;
  }
  uint listed = cell.lights[number];
  ViewLight light = sceneLight(listed == kNone ? 0 : indexOfListed(listed));
  bool shines = listed != kNone && (light.flags & (kLightShining | kLightDirectional)) == kLightShining;
  light.intensity = shines ? light.intensity * weightOfListed(listed) : vec3(0);
  light.range = shines ? light.range : 1.0;
  return light;
}

#endif
