#version 460
#include "render/passes/gbuffer/raster/busy_work.glsl"

layout(location = 0) out uvec2 target;

void main() { target = uvec2(busyWork(uvec2(gl_FragCoord.xy))); }
