// Writing the depth pyramid.
#include "render/common/depth_pyramid.glsl"

WRITES(kBindingDepthPyramid, float pyramid[]);

#define CELL float
float joinCells(float a, float b, float c, float d) { return min(min(a, b), min(c, d)); }
#include "render/common/store_pyramid.glsl"
