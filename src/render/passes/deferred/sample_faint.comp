#version 460
// samples textures
// Each pixel sums one of its region's 32 lists with no shadows (Keller and Heidrich's interleaved sampling), and picks
// a light of it for a ray, in proportion to what it gives.
#include "render/common/random.glsl"
#include "render/lights/light_pattern.glsl"
#include "render/lights/view_lights.glsl"
#include "render/material/brdf.glsl"
#include "render/passes/deferred/faint_regions.glsl"
#include "render/passes/deferred/faint_sample.glsl"
#include "render/shading/point_and_light.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(FaintPush);
READS(kBindingFaintLists, uint faintLists[]);
FETCHES(kBindingFaintLists, faintListTexels);
layout(binding = kBindingFaintSamples, rgba32ui) uniform writeonly uimage2D samples;

// A narrower highlight would be found by one pixel in 32, and sparkle.
const float kMinFaintRoughness = 0.3;

uint listWord(uint word) { return kSoftware ? fetchWord(faintListTexels, word) : faintLists[word]; }

// A workgroup takes the pixels of one list in half a region, so that its threads read the same lights.
void main() {
  const uvec2 kBlock = uvec2(8, 4);
  uvec2 phase = gl_WorkGroupID.xy % kBlock;
  ivec2 pixel = ivec2((gl_WorkGroupID.xy / kBlock * 8 + gl_LocalInvocationID.xy) * kBlock + phase);
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  Receiver receiver = receiverAt(pixel, depth);
  useLayersOf(receiver.instance);
  ShadingPoint point = shadingPointAt(pixel, receiver);
  SurfacePoint surface = surfaceAt(pixel);
  surface.roughness = max(surface.roughness, kMinFaintRoughness);
  Brdf brdf = brdfAt(pixel, receiver, surface);
  if (isLayered(brdf)) brdf.coatAlphaSquared = max(brdf.coatAlphaSquared, square(square(kMinFaintRoughness)));
  float albedo = luminance(surface.color) * (1.0 - surface.metallic) / kPi;
  brdf.diffuse = vec3(0);

  uint region = pixel.y / kRegionSize * frame.regions.x + pixel.x / kRegionSize;
  uint start = (region * kFaintListCount + (kBlock.x * phase.y + phase.x + 5 * push.seed) % kFaintListCount) * kFaintListWords;
  uint length = point.faintBelow > 0.0 && !surface.unlit ? listWord(start) : 0, chosen = kNone, seed = hashOf(pixel, push.seed);
  FaintSample faint = FaintSample(vec3(0), vec3(0), 0.0, 0.0);
  float least = kHuge;
  for (uint place = 1; place <= length; ++place) {
    uint slot = listWord(start + place);
    ViewLight light = viewLightAt(slot);
    LightSample incident = sampleLight(light, point.position);
    float share = 1.0 - exactShare(light, incident, point);
    if (share == 0.0 || !faces(light, incident, point) || !withinReach(light, incident.fromLight)) continue;
    vec3 arriving = light.intensity * (incident.factor * share) * patternOf(light, incident.fromLight, 8.0 * point.footprint);
    vec3 irradiance = arriving * diffuseShare(brdf, incident.towards), specular = arriving * evaluateBrdf(brdf, incident.towards);
    float weight = albedo * luminance(irradiance) + luminance(specular), key = choiceKey(hashOf(light.index + seed), weight);
    faint = FaintSample(faint.irradiance + irradiance, faint.specular + specular, 0.0, faint.all + weight);
    if (key < least) {
      least = key;
      chosen = slot;
    }
  }
  // Until its ray is traced, the word for `seen` holds the chosen light.
  float scale = kFaintListCount * faintRegions[region].weight;
  float all = min(scale * faint.all, kHuge);
  uvec4 texel = packFaintSample(FaintSample(scale * faint.irradiance, scale * faint.specular, all, all));
  if (kHasShadows) texel.z = chosen;
  imageStore(samples, pixel, texel);
}
