// Read access to the view's lights.
#include "render/lights/light_types.h"
#include "render/common/software.glsl"

READS(kSlotViewLights, ViewLight viewLights[]);
FETCHES(kSlotViewLights, viewLightTexels);

ViewLight viewLightAt(uint slot) {
  if (!kSoftware) return viewLights[slot];
  vec4 a = fetchFloats(viewLightTexels, 5 * slot), b = fetchFloats(viewLightTexels, 5 * slot + 1);
  vec4 c = fetchFloats(viewLightTexels, 5 * slot + 2);
  uvec4 d = fetchWords(viewLightTexels, 5 * slot + 3);
  return ViewLight(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, uintBitsToFloat(d.x), uintBitsToFloat(d.y), d.z, d.w,
                   fetchFloats(viewLightTexels, 5 * slot + 4));
}
