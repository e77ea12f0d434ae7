// The holes that a material's mask, or an effect that discards, cuts in a caster's triangle.
#include "render/material/sample_material.glsl"

// What the three corners hold, so that it is loaded once for all of a triangle's texels.
struct AlphaTest {
  uint material;
  bool masked;
  uvec2 handle;      // Of the base colour's texture.
  mat3 maskCorners;  // Texture coordinates and vertex alpha.
#ifdef EFFECT_CHANGES
  mat3 positions, localPositions, normals;
  mat3x2 uvs;
#endif
};

bool isAlphaTested(uint caster) {
#ifdef EFFECT_DISCARDS
  return true;
#else
  return kHasMaskedCasters && (instances[caster].flags & kInstanceMasked) != 0;
#endif
}

AlphaTest alphaTestOf(PageView view, uint caster, uint firstIndex) {
  GpuInstance instance = instanceAt(caster);
  AlphaTest alphaTest;
  alphaTest.material = instance.material;
  alphaTest.handle = materials[instance.material].maps[kTextureBaseColor].handle;
  alphaTest.masked = (instance.flags & kInstanceMasked) != 0;
#ifdef EFFECT_CHANGES
  beginEffect(caster, false);
  mat3x4 rows = rowsRelativeTo(instance.rows, view.origin);
#endif
  [[unroll]] for (uint i = 0; i < 3; ++i) {
    uint index = indexAt(firstIndex + i);
    GpuAttributes more = attributesOf(instance.firstAttributes, index);
    vec2 uv = mapCoordinates(instance.material, kTextureBaseColor, vec4(more.uv0, more.uv1));
    alphaTest.maskCorners[i] = vec3(uv, colorOf(more).a);
#ifdef EFFECT_CHANGES
    GpuVertex vertex = vertexAt(instance.firstVertex + index);
    alphaTest.positions[i] = vec4(vertex.position, 1) * rows + effectOffset(instance, index, vertex);
    alphaTest.localPositions[i] = vertex.position;
    alphaTest.normals[i] = worldNormal(rows, unpackDirection32(vertex.normal));
    alphaTest.uvs[i] = more.uv0;
#endif
  }
  return alphaTest;
}

vec3 weightsAt(PageTriangle triangle, vec2 point) {
  vec3 weights = vec4(point, 1, 0) * triangle.edges;
  return weights / dot(weights, vec3(1));
}

float alphaOf(AlphaTest alphaTest, PageTriangle triangle, vec2 point) {
  vec3 here = alphaTest.maskCorners * weightsAt(triangle, point);
  float alpha = here.z * materials[alphaTest.material].baseColor.a;
  if (!alphaTest.masked) return alpha;
  vec3 across = alphaTest.maskCorners * weightsAt(triangle, point + vec2(1, 0));
  vec3 down = alphaTest.maskCorners * weightsAt(triangle, point + vec2(0, 1));
  // Sharper than the texel asks: a blurred mask loses thin leaves and bars.
  vec2 footprint = 0.5 * min(max(abs(across - here), abs(down - here)).xy, 1.0);
  return alpha * sampleTexture(alphaTest.handle, true, here.xy, vec2(footprint.x, 0), vec2(0, footprint.y)).a;
}

// `point` is in texels.
bool failsAlphaTest(PageView view, AlphaTest alphaTest, PageTriangle triangle, vec2 point) {
  float alpha = alphaOf(alphaTest, triangle, point);
#ifdef EFFECT_CHANGES
  Surface surface;
  [[unroll]] for (int run = kFirstRun; run <= kOwnRun; ++run) {
    vec3 weights = weightsAt(triangle, point + kRunOffsets[run]), position = alphaTest.positions * weights;
    vec3 towardsLight = safeNormalize(view.sun ? view.projection[3].xyz : -position);
    surface = plainSurface(alphaTest.material, position + view.origin, alphaTest.localPositions * weights, towardsLight,
                           alphaTest.uvs * weights, safeNormalize(alphaTest.normals * weights));
    surface.alpha = alpha;
    beginRun(run);
    effect_changeSurface(surface);
  }
  if (surface.discarded) return true;
  alpha = surface.alpha;
#endif
  return alphaTest.masked && alpha < materials[alphaTest.material].alphaCutoff;
}
