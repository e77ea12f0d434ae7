#version 460
// samples textures
// A thread for each cell: its direct light, from the lights as they are now, with no rays.
#define WRITES_CELL_LIGHT
#include "render/common/directions.glsl"
#include "render/gi/cell_lights.glsl"
#include "render/gi/slot_queues.glsl"
#include "render/lights/light_pattern.glsl"
#include "render/lights/outline.glsl"

WRITES(kBindingCacheWork, CacheWork cacheWork);

// The solid angle of a square that is centred on the origin, in the plane z = 0.
float solidAngleFrom(vec3 point, float side) {
  vec4 x = vec4(-0.5, 0.5, -0.5, 0.5) * side - point.x, y = vec4(-0.5, -0.5, 0.5, 0.5) * side - point.y;
  return dot(atan(x * y / (point.z * sqrt(x * x + y * y + square(point.z)))), vec4(1, -1, -1, 1));
}

// The mean lux that one candela gives a cell's square. One point would miss the pool of a near lamp or of a narrow
// beam, or take it for the whole.
float meanFactor(ViewLight light, vec3 middle, mat3 axes, float side) {
  vec3 local = (light.position - middle) * axes;
  if (local.z <= 0.0 && !isSpread(light)) return 0.0;
  uint count = light.cone != vec3(0) ? 16 : 1;
  vec2 sums = vec2(0);
  for (uint i = 0; i < count; ++i) {
    vec3 point = middle + axes * vec3((vec2(i, 7 * i % count) + 0.5) / count - 0.5, 0) * side;
    if (isSpread(light)) {
      LightSample incident = sampleLight(partOf(light, (vec2(5 * i % count, 3 * i % count) + 0.5) / count), point);
      sums.x += incident.factor * saturate(dot(incident.towards, axes[2]));
      continue;
    }
    float squareDistance = max(dot(light.position - point, light.position - point), 1e-6);
    sums += vec2(sampleLight(light, point).factor * squareDistance, 1) * (local.z * inversesqrt(squareDistance) / squareDistance);
  }
  return isSpread(light) || dot(local, local) > square(6.0 * side) ? sums.x / count : sums.x / max(sums.y, 1e-30) * max(solidAngleFrom(local, side), 0.0) / square(side);
}

void main() {
  if (queuedPlace() == 0) cacheWork.counts.cells = cacheWork.queues.cells.count;
  if (queuedPlace() >= cacheWork.queues.cells.count) return;
  uint slot = queuedSlot(kQueueOfCells, queuedPlace());
  GiCell cell = cellAt(slot);
  vec3 position = anchorOf(cell) + cell.toSurface, normal = normalOf(cell), lux = vec3(0);
  for (uint rest = cell.seenLights & ((1u << (kCellLights + cellSunRays())) - 1); rest != 0; rest &= rest - 1) {
    uint number = findLSB(rest);
    ViewLight light = lightOfCell(cell, number);
    lux += light.intensity * patternOf(light, position - light.position, cell.size) * (number >= kCellLights ? saturate(-dot(normal, light.cone)) : meanFactor(light, position, basisAround(normal), cell.size));
  }
  vec4 direct = lightOfCell(kPlaneDirect, slot);
  setLightOfCell(kPlaneBefore, slot, vec4(direct.rgb + lightOfCell(kPlaneIndirect, slot).rgb, direct.w));
  setLightOfCell(kPlaneDirect, slot, vec4(min(lux, kHuge), 1));
}
