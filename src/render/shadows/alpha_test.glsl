// The holes that a material's mask, or an effect that discards, cuts in a caster's triangle.
#include "render/material/mask.glsl"
#include "render/material/sample_material.glsl"

// What the three corners hold, so that it is loaded once for all of a triangle's texels.
struct AlphaTest {
  uint material;
  bool masked;
  mat3 maskCorners;  // Texture coordinates and vertex alpha.
#ifdef EFFECT_CHANGES
  mat3 positions, localPositions, normals;
  mat3x2 uvs;
#endif
};

#ifdef EFFECT_CHANGES
const AlphaTest kNoAlphaTest = AlphaTest(0, false, mat3(0), mat3(0), mat3(0), mat3(0), mat3x2(0));
#else
const AlphaTest kNoAlphaTest = AlphaTest(0, false, mat3(0));
#endif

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

#ifdef EFFECT_CHANGES

// `point` is in texels.
bool failsAlphaTest(PageView view, AlphaTest alphaTest, PageTriangle triangle, vec2 point) {
  vec3 here = alphaTest.maskCorners * weightsAt(triangle, point);
  float alpha = alphaTest.masked ? maskAlpha(alphaTest.material, here.xy, here.z) : here.z * materials[alphaTest.material].baseColor.a;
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
  return surface.discarded || (alphaTest.masked && surface.alpha < materials[alphaTest.material].alphaCutoff);
}

#else

// Hashed alpha testing: a mask that is finer than the texels is drawn in a share of them equal to its coverage. One
// texel of every 3 x 3 is drawn even at low coverage, so that no point under it counts as lit, and rays find its true
// shadow.
bool failsAlphaTest(PageView view, AlphaTest alphaTest, PageTriangle triangle, vec2 point) {
  const float kFaintestCoverage = 0.02;
  vec3 here = alphaTest.maskCorners * weightsAt(triangle, point);
  vec3 across = alphaTest.maskCorners * weightsAt(triangle, point + vec2(1, 0));
  vec3 down = alphaTest.maskCorners * weightsAt(triangle, point + vec2(0, 1));
  float coverage = maskCoverage(alphaTest.material, here.xy, across.xy - here.xy, down.xy - here.xy, here.z);
  ivec2 texel = ivec2(point);
  // Hashed by triangle, so that layers do not leave the same holes.
  float chance = unitOf(hashOf(texel, floatBitsToUint(triangle.edges[1].z) ^ floatBitsToUint(triangle.nearest)));
  return coverage < (texel % 3 == ivec2(1) ? kFaintestCoverage : (1.0 + 8.0 * chance) / 9.0);
}

#endif
