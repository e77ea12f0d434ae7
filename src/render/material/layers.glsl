// What glTF's extensions add to a surface at one point: KHR_materials_specular's maps, clearcoat, sheen, anisotropy,
// iridescence and diffuse transmission.
#ifndef SCONCE_LAYERS_GLSL
#define SCONCE_LAYERS_GLSL

#include "render/gpu_scene/scene.glsl"

// The material's factors are yet to be applied, but for the coat's roughness where layers vary.
struct LayerSample {
  vec4 specular;      // A colour and a strength.
  vec4 sheen;         // A colour and a roughness.
  vec4 transmission;  // A colour and a share.
  vec3 coatNormal;
  vec3 grain;  // The direction in which highlights stretch.
  float clearcoat, clearcoatRoughness, anisotropy, iridescence, filmThickness;
};

// For a material whose layers do not vary.
LayerSample evenLayers(vec3 normal) { return LayerSample(vec4(1), vec4(1), vec4(1), normal, vec3(0), 1.0, 1.0, 0.0, 1.0, 1.0); }

bool layersVary(uint material) { return (materials[material].flags & kMaterialLayersVary) != 0; }

// Metres between the two sides of a translucent instance.
float wallThickness(uint instance) {
  mat3 rows = mat3(instances[instance].rows);
  return materials[instances[instance].material].thickness * pow(max(abs(determinant(rows)), 1e-30), 1.0 / 3.0);
}

#define PackedLayers uvec2[3]

// The colour is stored as its square root, which is roughly perceptual.
uint packTinted(vec4 tinted) { return packUnorm4x8(vec4(sqrt(tinted.rgb), tinted.a)); }
vec4 unpackTinted(uint bits) { return vec4(square(unpackUnorm4x8(bits).rgb), unpackTopByte(bits)); }

PackedLayers packLayers(LayerSample sampled) {
  return PackedLayers(
      uvec2(packTinted(sampled.specular), packTinted(sampled.sheen)),
      uvec2(packDirection24(sampled.coatNormal) | packTopByte(sampled.clearcoat), packDirection24(sampled.grain) | packTopByte(sampled.anisotropy)),
      uvec2(packTinted(sampled.transmission),
            packUnorm2x16(vec2(sampled.filmThickness, 0)) | packUnorm4x8(vec4(0, 0, sqrt(sampled.clearcoatRoughness), sampled.iridescence))));
}

LayerSample unpackLayers(PackedLayers words) {
  return LayerSample(unpackTinted(words[0].x), unpackTinted(words[0].y), unpackTinted(words[2].x), unpackDirection24(words[1].x),
                     unpackDirection24(words[1].y), unpackTopByte(words[1].x), square(unpackUnorm4x8(words[2].y).z), unpackTopByte(words[1].y),
                     unpackTopByte(words[2].y), unpackUnorm2x16(words[2].y).x);
}

#endif
