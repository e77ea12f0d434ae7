// What a ray has hit, with its textures. Effects and normal maps are left out.
#ifndef SCONCE_HIT_SURFACE_GLSL
#define SCONCE_HIT_SURFACE_GLSL

#include "render/tracing/hit_triangle.glsl"

struct HitSurface {
  vec3 position;            // Relative.
  vec3 normal, faceNormal;  // On the ray's side.
  vec3 back;                // Back along the ray, which is free of geometry for `clearBack` metres.
  float clearBack;
  float minBack;  // The offset, in metres, that clears the hit's rounding error.
  SurfacePoint surface;
  vec3 emissiveShare;  // Of the material's emission.
};

vec3 airBefore(HitSurface hit, float metres) { return hit.position + hit.back * min(max(metres, hit.minBack), hit.clearBack); }

// A point that the eye sees, with `air` just before it. It has no material.
HitSurface seenSurface(vec3 position, vec3 normal, vec3 faceNormal, vec3 air) {
  return HitSurface(position, normal, faceNormal, towardsEye(position), 0.5 * (dot(position, frame.forward) - frame.nearPlane), distance(position, air),
                    SurfacePoint(kNone, kNone, false, vec3(0), vec3(0), 0.0, 1.0, 1.0), vec3(0));
}

// `width` is the ray's at the hit, in metres.
HitSurface surfaceHit(TracedRay ray, TracedHit hit, float width) {
  GpuInstance record = instanceAt(hit.instance);
  mat3x4 rows = rowsRelativeTo(record.rows, frame.eye);
  HitTriangle triangle = triangleHit(ray, hit, record, width);
  SurfaceSample sampled = whiteSample();
  sampled.color = triangle.color.rgb;
  // One loop keeps the sampler's code to one copy.
  uint slots = (materials[record.material].flags & kMaterialFurtherMapped) != 0 ? (1u << kTextureMetallicRoughness) | (1u << kTextureEmissive) : 0;
  slots |= 1u << kTextureBaseColor;
  do {
    uint slot = findLSB(slots);
    vec3 texel = sampleMaterial(record.material, slot, triangle.sets).rgb;
    if (slot == kTextureBaseColor) sampled.color *= texel;
    if (slot == kTextureEmissive) sampled.emissive = texel;
    if (slot == kTextureMetallicRoughness) {
      sampled.roughness = texel.g;
      sampled.metallic = texel.b;
    }
  } while ((slots &= slots - 1) != 0);

  SurfacePoint surface = applyFactors(sampled, hit.instance);
  float emits = !surface.unlit && record.showsALight == 0 && (triangle.front || (batches[record.batch].kind & kKindDoubleSided) != 0) ? 1.0 : 0.0;
  surface.emissive *= emits;

  vec3 position = ray.origin + ray.direction * hit.distance, faceNormal = triangle.faceNormal;
  vec3 reach = record.halfSize + abs(record.center - frame.eye) + abs(vec3(rows[0].w, rows[1].w, rows[2].w));
  float rounding = 4e-7 * dot(abs(faceNormal), reach) + 2e-6 * (length(position) + hit.distance) + ray.margin;
  return HitSurface(position, triangle.normal, faceNormal, -ray.direction, 0.5 * hit.distance, 2.0 * rounding / max(-dot(faceNormal, ray.direction), 0.02),
                    surface, sampled.emissive * emits);
}

// The total albedo, diffuse and specular, for use as a Lambertian one. Below 1, so that a closed white room stays
// finite.
vec3 bounceAlbedo(SurfacePoint surface) {
  float dielectric = 1.1 * largest(materials[surface.material].f0), r = surface.roughness;
  float unmasked = 1.0 - 0.3 * square(r) * (1.0 + r);  // What GGX keeps, on average.
  return min(surface.color * ((1.0 - surface.metallic) * max(1.0 - dielectric, 0.0)) + mix(vec3(dielectric), surface.color, surface.metallic) * unmasked, 0.98);
}

#endif
