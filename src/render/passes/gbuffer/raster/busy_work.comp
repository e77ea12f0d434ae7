#version 460
#include "render/passes/gbuffer/raster/busy_work.glsl"
#include "render/passes/gbuffer/raster/raster_types.h"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingResolvedB, rg32ui) uniform writeonly uimage2D target;

void main() { imageStore(target, ivec2(gl_GlobalInvocationID.xy), uvec4(busyWork(gl_GlobalInvocationID.xy))); }
