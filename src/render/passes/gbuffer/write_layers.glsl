// Fills the G-buffer's image of layers. It is read only where the pixel's material has layers that vary.
#include "render/material/sample_layers.glsl"
#include "render/passes/gbuffer/gbuffer_types.h"

layout(binding = kBindingLayerImage, rg32ui) uniform writeonly uimage2DArray layerTarget;

// The arguments are sampleLayers'.
void writeLayers(ivec2 pixel, uint material, UvFootprint sets, TangentFrame tbn, float side) {
  PackedLayers words = packLayers(sampleLayers(material, sets, tbn, side));
  [[unroll]] for (int i = 0; i < 3; ++i) imageStore(layerTarget, ivec3(pixel, i), uvec4(words[i], 0, 0));
}
