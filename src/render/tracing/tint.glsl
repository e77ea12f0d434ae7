// The transmittance of glass and blended surfaces along a ray: as for the eye, but with no refraction or reflection.
#ifndef SCONCE_TINT_GLSL
#define SCONCE_TINT_GLSL

#include "render/tracing/hit_triangle.glsl"

bool sceneTints() { return kHasTints && frame.tinted != 0; }

vec3 tintOf(GpuInstance record, HitTriangle triangle, vec3 direction) {
  uint m = record.material, slots = (1u << kTextureBaseColor) | (1u << kTextureMetallicRoughness) | (1u << kTextureTransmission) | (1u << kTextureThickness);
  vec4 color = materials[m].baseColor * triangle.color * vec4(record.tint, 1);
  float transmission = (materials[m].flags & kMaterialUnlit) != 0 ? 0.0 : materials[m].transmission, metallic = materials[m].metallic, thickness = materials[m].thickness;
  if (transmission == 0.0 || (materials[m].flags & kMaterialFurtherMapped) == 0) slots = 1u << kTextureBaseColor;
  // One loop keeps the sampler's code to one copy.
  do {
    uint slot = findLSB(slots);
    vec4 texel = sampleMaterial(m, slot, triangle.sets);
    if (slot == kTextureBaseColor) color *= texel;
    if (slot == kTextureMetallicRoughness) metallic *= texel.b;
    if (slot == kTextureTransmission) transmission *= texel.r;
    if (slot == kTextureThickness) thickness *= texel.g;
  } while ((slots &= slots - 1) != 0);
  if (thickness > 0.0) thickness *= inversesqrt(dot(square(direction * inverse(mat3(record.rows))), vec3(1)));
  vec3 through = color.rgb * (transmission * (1.0 - metallic)) * exp(-materials[m].absorption * thickness);
  if ((materials[m].flags & kMaterialMasked) != 0 && color.a < materials[m].alphaCutoff) return vec3(1);
  return (materials[m].flags & kMaterialBlended) != 0 ? through * color.a + (1.0 - color.a) : through;
}

// `width` is the ray's, in metres. Past 16 surfaces the result is black.
vec3 traceTint(TracedRay ray, float width) {
  const uint kMaxSurfaces = 16;
  vec3 tint = vec3(1);
  if (!sceneTints()) return tint;
  uint entered = kNone, count = 0;
  bool arrives = false;
  do {
    TracedHit hit = traceRay(ray, kHitTint);
    if (hit.instance == kNone) {
      arrives = true;
      break;
    }
    GpuInstance record = instanceAt(hit.instance);
    HitTriangle triangle = triangleHit(ray, hit, record, width);
    // A one-sided body tints only where the ray enters it, as it does for the eye.
    bool leaves = hit.instance == entered && !triangle.front && (materials[record.material].flags & kMaterialTwoSided) == 0;
    if (!leaves) tint *= tintOf(record, triangle, ray.direction);
    entered = triangle.front ? hit.instance : kNone;
    float step = hit.distance + (2.0 * ray.margin + 4e-6 * (hit.distance + length(ray.origin))) / max(-dot(triangle.faceNormal, ray.direction), 0.05);
    ray.origin += ray.direction * step;
    ray.reach -= step;
  } while (tint != vec3(0) && ++count < kMaxSurfaces);
  return arrives ? tint : vec3(0);
}

// Conservative, for any ray within the margin of this one.
bool mayBeTinted(TracedRay ray) { return sceneTints() && !traceVisibility(ray, kHitTint | kHitBounds); }

#endif
