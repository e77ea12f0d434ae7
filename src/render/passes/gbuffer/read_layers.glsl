// The G-buffer's pixels with their materials' layers, for the passes that light them.
#ifndef SCONCE_READ_LAYERS_GLSL
#define SCONCE_READ_LAYERS_GLSL

#include "render/material/brdf.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/shading/layered_point.glsl"

layout(binding = kBindingLayerImage) uniform usampler2DArray layerImage;

ShadingPoint layeredPointOf(Receiver receiver) { return withLayers(shadingPointOf(receiver), receiver.instance); }

Brdf brdfAt(ivec2 pixel, Receiver receiver, SurfacePoint surface) {
  Brdf brdf = brdfOf(surface, receiver.normal, towardsEye(receiver.position));
  if (hasLayers(surface)) {
    LayerSample sampled = evenLayers(receiver.normal);
    if (layersVary(surface.material)) {
      PackedLayers words;
      [[unroll]] for (int i = 0; i < 3; ++i) words[i] = texelFetch(layerImage, ivec3(pixel, i), 0).xy;
      sampled = unpackLayers(words);
    }
    addLayers(brdf, surface, sampled);
  }
  return brdf;
}

#endif
