// From exposed light to display light between 0 and 1; both are linear, with Rec. 709 primaries. Matrices are written
// by rows.
#include "render/passes/post/post_types.h"
#include "render/common/math.glsl"

// Sobotka's AgX, with Wrensch's polynomial for its curve.
vec3 agx(vec3 light) {
  const mat3 kInset = mat3(0.8424791, 0.0784336, 0.0792237,  //
                           0.0423282, 0.8784686, 0.0791661,  //
                           0.0423757, 0.0784336, 0.8791430);
  const mat3 kOutset = mat3(1.1968790, -0.0980209, -0.0990297,  //
                            -0.0528969, 1.1519031, -0.0989612,  //
                            -0.0529716, -0.0980435, 1.1510737);
  const float kLowestStop = -12.47393, kStops = 16.5;
  vec3 x = clamp((log2(max(light * kInset, 1e-10)) - kLowestStop) / kStops, 0.0, 1.0);
  vec3 curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
  return pow(max(curve * kOutset, 1e-10), vec3(2.2));
}

// Hill's fit of the ACES reference rendering and sRGB output transforms.
vec3 aces(vec3 light) {
  const mat3 kIn = mat3(0.59719, 0.35458, 0.04823,  //
                        0.07600, 0.90834, 0.01566,  //
                        0.02840, 0.13383, 0.83777);
  const mat3 kOut = mat3(1.60475, -0.53108, -0.07367,  //
                         -0.10208, 1.10813, -0.00605,  //
                         -0.00327, -0.07276, 1.07602);
  vec3 x = light * kIn;
  return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081) * kOut;
}

// Khronos PBR Neutral.
vec3 neutral(vec3 light) {
  const float kFresnel = 0.04, kKnee = 0.8 - kFresnel, kDesaturation = 0.15;
  float darkest = min(smallest(light), 2.0 * kFresnel);
  light -= darkest - square(darkest) / (4.0 * kFresnel);
  float peak = largest(light);
  if (peak <= kKnee) return light;
  float newPeak = 1.0 - square(1.0 - kKnee) / (peak + 1.0 - 2.0 * kKnee);
  return mix(vec3(newPeak), light * (newPeak / peak), 1.0 / (kDesaturation * (peak - newPeak) + 1.0));
}

vec3 toneMapped(vec3 light, uint toneMapper) {
  if (toneMapper == kToneMapperAgx) return agx(light);
  if (toneMapper == kToneMapperAces) return aces(light);
  return toneMapper == kToneMapperNeutral ? neutral(light) : light;
}
