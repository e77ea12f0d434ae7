// Writing the depth pyramid.
#include "render/geometry/pyramid_layout.glsl"

WRITES(kSlotPyramid, float pyramid[]);

#define CELL float
float joinCells(float a, float b, float c, float d) { return min(min(a, b), min(c, d)); }
#include "render/geometry/store_pyramid.glsl"
