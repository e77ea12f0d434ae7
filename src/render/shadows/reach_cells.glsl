// The cells of a reach map. A distance is a byte, in eighths of an octave.
#ifndef SCONCE_REACH_CELLS_GLSL
#define SCONCE_REACH_CELLS_GLSL

#include "render/shadows/page_space.glsl"
#include "render/shadows/reach_types.h"

// Rounds down, so a point is within a reach if its byte is no greater. It takes the distance's square.
uint packReachSquared(float squareDistance) { return clamp((floatBitsToInt(squareDistance) >> 21) - 4 * (127 - 24), 0, 255); }

// The face, and the cell's place in it.
ivec3 reachCellOf(vec3 fromLight) {
  int face = faceOf(fromLight);
  vec3 turned = toFace(fromLight, face);
  return ivec3(clamp(turned.xy * (0.5 * kReachCells / max(turned.z, 1e-20)) + 0.5 * kReachCells, 0.0, kReachCells - 0.5), face);
}

// Counted from the start of all maps.
uint reachWordOf(uint light, ivec3 cell) {
  return light * kReachMapWords + kReachHeadWords + cell.z * kReachFaceWords + (cell.y * kReachCells + cell.x) / 4;
}
uint reachShiftOf(ivec3 cell) { return 8 * ((cell.y * kReachCells + cell.x) % 4); }

// A sphere whose angular radius is below this, in radians, needs only the cell at its centre.
const float kReachCellSlack = 0.05;

#endif
