// Between the two stages that draw a surface. The includer defines VARYING as `in` or `out`.
#include "render/geometry/geometry_types.h"

layout(location = 0) VARYING vec3 vPosition;  // Relative.
layout(location = 1) VARYING vec4 vNormal;  // And its dot product with the position.
layout(location = 2) flat VARYING uint vInstance;
layout(location = 3) VARYING vec4 vColor;
layout(location = 4) VARYING vec2 vBaseUv;
layout(location = 5) flat VARYING uvec3 vMaterial;  // Its number, and its base colour's handle.
layout(location = 6) VARYING vec4 vUvSets;
layout(location = 7) VARYING vec4 vTangent;
layout(location = 8) VARYING vec3 vPreviousClip;  // x, y and w.
#ifdef EFFECT
layout(location = 9) VARYING vec3 vLocalPosition;
#include "render/material/effect_host.glsl"
#endif

PUSH(DrawPush);
