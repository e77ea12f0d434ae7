// A material's layers may take light that its base does not. It needs the scene.
#ifndef SCONCE_LAYERED_POINT_GLSL
#define SCONCE_LAYERED_POINT_GLSL

#include "render/common/features.glsl"
#include "render/material/layers.glsl"
#include "render/shading/shading_point.glsl"

// `point` is on the instance. Marking and lighting must both call this, or neither.
ShadingPoint withLayers(ShadingPoint point, uint instance) {
  if (!kHasLayers) return point;
  uint material = instances[instance].material, layers = materials[material].layers;
  if (layers == kNone) return point;
  point.coated = materialLayers[layers].clearcoat > 0.0 && layersVary(material);
  if (materialLayers[layers].diffuseTransmission > 0.0) point.translucent = instance;
  point.thickness = wallThickness(instance);
  return point;
}

#endif
