// The visibility buffer is stored in rows, and padded to whole regions.
#include "render/common/frame.glsl"

uint visibilityIndex(uvec2 pixel) { return pixel.y * frame.regions.x * kRegionSize + pixel.x; }
