// What a material is at one point.
#ifndef SCONCE_SURFACE_GLSL
#define SCONCE_SURFACE_GLSL

#include "render/gpu_scene/scene.glsl"

// What varies over a surface: the material's factors are yet to be applied, unless it is `final`.
struct SurfaceSample {
  vec3 color, emissive;
  float metallic, roughness, occlusion;
  bool final;  // An effect has applied them.
  bool unlit;  // An effect has made it so.
  bool roughened;  // The roughness already includes its factor and the normal map's variance.
};

SurfaceSample whiteSample() { return SurfaceSample(vec3(1), vec3(1), 1.0, 1.0, 1.0, false, false, false); }

struct SurfacePoint {
  uint instance, material;
  bool unlit;
  vec3 color;
  vec3 emissive;  // Nits.
  float metallic, roughness, occlusion;
};

const float kMinRoughness = 0.03;

SurfacePoint applyFactors(SurfaceSample sampled, uint instance) {
  uint material = instances[instance].material, flags = materials[material].flags;
  SurfacePoint surface = SurfacePoint(instance, material, sampled.unlit || (instances[instance].flags & kInstanceUnlit) != 0, sampled.color,
                                      sampled.emissive, sampled.metallic, sampled.roughness, sampled.occlusion);
  if (!sampled.final) {
    surface.unlit = surface.unlit || (flags & kMaterialUnlit) != 0;
    surface.color *= materials[material].baseColor.rgb * instances[instance].tint;
    surface.emissive = materials[material].emissive * ((flags & kMaterialEmissiveMapped) != 0 ? sampled.emissive : vec3(1));
    surface.metallic *= materials[material].metallic;
    if (!sampled.roughened) surface.roughness *= materials[material].roughness;
  }
  // glTF shows lines and points that have no normals unlit, as base colour plus emission.
  if ((instances[instance].flags & kInstanceUnlit) != 0 && !sampled.unlit && (flags & kMaterialUnlit) == 0) surface.color += surface.emissive;
  surface.roughness = max(surface.roughness, kMinRoughness);
  surface.occlusion = mix(1.0, sampled.occlusion, materials[material].occlusionStrength);
  return surface;
}

#endif
