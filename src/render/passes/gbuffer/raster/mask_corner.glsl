#include "render/material/sample_material.glsl"

// What the alpha test needs of a corner: where it reads the base colour's texture, and its own alpha.
vec3 maskCorner(GpuInstance instance, uint index) {
  GpuAttributes more = attributesOf(instance.firstAttributes, indexAt(index));
  return vec3(mapCoordinates(instance.material, kTextureBaseColor, vec4(more.uv0, more.uv1)), colorOf(more).a);
}
