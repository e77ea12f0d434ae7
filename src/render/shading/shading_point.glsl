// Any point of the world that light is wanted for. Lighting it takes two steps in a frame: mark it, with
// mark_point.glsl, before the shadows are rendered; then light it, with direct_light.glsl.
#ifndef SCONCE_SHADING_POINT_GLSL
#define SCONCE_SHADING_POINT_GLSL

#include "render/common/language.h"

struct ShadingPoint {
  vec3 position;    // Relative.
  float footprint;  // Metres: the finest detail that its shadows need.
  bool onSurface;   // Otherwise it has no normals, and light reaches it from all sides.
  vec3 normal;      // For shading.
  vec3 faceNormal;  // The triangle's, on the side that is to be lit.
  float bulge;      // Metres by which the smooth surface that the triangle stands for is above it.
  vec3 air;         // The origin of its rays: close by, and outside all geometry.
  float faintBelow;  // Lux. Fainter lights are left out, for the caller to sample. 0 at first.
  float rounding;    // Metres by which floats or simplification may have sunk it into its own surface. 0 at first.
  bool mayBeBuried;  // It is near a coarser LOD, so it may be behind the full mesh. False at first.
  // The caller shades the lights that have a size, and its witness rays rule out tinted shadows for the rest. False at
  // first.
  bool deferred;
  // layered_point.glsl sets these.
  bool coated;       // It has a second normal, so any light before its triangle may count.
  uint translucent;  // Its instance, if light from behind counts too; else kNone.
  float thickness;   // Metres of that instance which such light may cross.
};

ShadingPoint pointOnSurface(vec3 position, float footprint, vec3 normal, vec3 faceNormal, float bulge, vec3 air) {
  return ShadingPoint(position, footprint, true, normal, faceNormal, bulge, air, 0.0, 0.0, false, false, false, kNone, 0.0);
}

ShadingPoint pointInAir(vec3 position, float footprint) {
  return ShadingPoint(position, footprint, false, vec3(0), vec3(0), 0.0, position, 0.0, 0.0, false, false, false, kNone, 0.0);
}

#endif
