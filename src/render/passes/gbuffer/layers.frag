#version 460
// samples textures
// Draws a surface a second time, for its layers, in the pixels that it has won.
#include "render/geometry/surface_fragment.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/gbuffer/write_layers.glsl"

layout(early_fragment_tests) in;

void main() {
  UvFootprint sets = uvFootprint();
  TangentFrame tbn = tangentFrame();
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  if (gl_HelperInvocation || instanceOf(texelFetch(gbufferA, pixel, 0)) != vInstance) return;
  writeLayers(pixel, vMaterial.x, sets, tbn, gl_FrontFacing ? 1.0 : -1.0);
}
