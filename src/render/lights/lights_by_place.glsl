// The point and spot lights that may reach any point of the world. One thread walks their octree alone, so for a tile
// of pixels light_lists.glsl is far quicker.
//
//     LightWalk walk = lightsAt(position);
//     for (uint index = nextLight(walk); index != kNone; index = nextLight(walk)) ... sceneLight(index)
#ifndef SCONCE_LIGHTS_BY_PLACE_GLSL
#define SCONCE_LIGHTS_BY_PLACE_GLSL

#include "render/lights/scene_lights.glsl"

struct LightWalk {
  vec3 position;                 // Relative.
  uint path[kMaxTreeDepth + 1];  // Each node from the root, times 16, plus its next child.
  uint depth;
  uint cell, item;
};

void enterIfAround(inout LightWalk walk, uint index) {
  if (index == kNone) return;
  GpuTreeNode node = lightNodeAt(index);
  vec3 halfSize = node.halfSize + abs(node.center) * 2e-7;
  if (any(greaterThan(abs(node.center - frame.eye - walk.position), halfSize))) return;
  walk.path[walk.depth++] = 16 * index;
  walk.cell = node.firstCell;
}

// `position` is relative.
LightWalk lightsAt(vec3 position) {
  LightWalk walk;
  walk.position = position;
  walk.depth = walk.item = 0;
  walk.cell = kNone;
  enterIfAround(walk, frame.lightTreeRoot);
  return walk;
}

// kNone after the last.
uint nextLight(inout LightWalk walk) {
  uint light = kNone;
  while (light == kNone && (walk.cell != kNone || walk.depth > 0)) {
    if (walk.cell != kNone) {
      light = lightCells[walk.cell].items[walk.item];
      if (light == kNone || ++walk.item == kTreeCellItems) {
        walk.cell = lightCells[walk.cell].next;
        walk.item = 0;
      }
    } else {
      uint place = walk.path[walk.depth - 1]++;
      if (place % 16 == 7) --walk.depth;
      enterIfAround(walk, lightNodes[place / 16].children[place % 16]);
    }
  }
  return light;
}

#endif
