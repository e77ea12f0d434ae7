// The triangles that the hardware is to draw: a list for each kind.
#include "render/geometry/visible_triangle.glsl"
#include "render/passes/gbuffer/raster/raster_types.h"

PUSH(TriangleListsPush);

uint listStartOf(uint kind) { return push.room * bitCount(push.kinds & ((1u << kind) - 1)); }
uint drawOf(uint kind) { return push.phase * kKindCount + kind; }
