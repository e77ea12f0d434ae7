// What a decal makes of one point of a surface.
#include "render/material/sample_material.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"

// From -1 to 1 inside its box. `position` is relative.
vec3 inBoxOf(GpuDecal decal, vec3 position) { return (position - (vec3(decal.rows[0].w, decal.rows[1].w, decal.rows[2].w) - frame.eye)) * mat3(decal.rows); }

// How the position changes from one pixel to the next, on its triangle's plane.
vec3 stepOnPlane(Receiver receiver, vec3 sidePerPixel) {
  vec3 aside = sidePerPixel * spreadAt(receiver.distance), back = towardsEye(receiver.position);
  return aside - back * (dot(aside, receiver.faceNormal) / max(dot(back, receiver.faceNormal), 1e-3));
}

// Returns the decal's opacity at the point, faded by angle, depth and age. `sets` gets its texture coordinates.
float project(GpuDecal decal, Receiver receiver, mat2x3 steps, out UvFootprint sets) {
  mat3 rows = mat3(decal.rows);
  vec3 perMetre = vec3(length(rows[0]), length(rows[1]), length(rows[2])), normal = receiver.faceNormal * rows / perMetre;
  vec3 local = inBoxOf(decal, receiver.position);
  // Turns the surface into the box's middle plane, about the line in which the two meet.
  vec2 fold = decal.wraps != 0 ? normal.xy * perMetre.xy / (perMetre.z * max(1.0 + normal.z, 0.1)) : vec2(0);
  mat3x2 toUv = mat3x2(0.5, 0, 0, -0.5, vec2(-0.5, 0.5) * fold);
  vec2 uv = toUv * local + 0.5;
  sets = UvFootprint(uv.xyxy, (toUv * (steps[0] * rows)).xyxy * frame.textureScale, (toUv * (steps[1] * rows)).xyxy * frame.textureScale);
  // A floor that goes on under the wall is in the next room.
  bool beyondWall = decal.wraps != 0 && normal.z < 0.5 && local.z < -0.01 && dot(normal.xy, local.xy) < 0.0;
  if (beyondWall || any(greaterThan(abs(uv - 0.5), vec2(0.5)))) return 0.0;
  float byAngle = saturate((normal.z - decal.fadeCosines.y) / max(decal.fadeCosines.x - decal.fadeCosines.y, 1e-4));
  return decal.opacity * byAngle * saturate(8.0 * (1.0 - abs(local.z))) * saturate((decal.end - frame.time) / decal.fadeSeconds);
}

// `ownAlpha` is the surface's. Returns the share of the point that the decal covers, or -1 if it has changed nothing.
float applyDecal(GpuDecal decal, Receiver receiver, float ownAlpha, inout uvec4 texel, inout uint emissive) {
  if ((instances[receiver.instance].layers & decal.layers) == 0) return -1.0;
  mat2x3 steps = mat2x3(stepOnPlane(receiver, frame.sidePerX), stepOnPlane(receiver, frame.sidePerY));
  UvFootprint sets;
  float alpha = project(decal, receiver, steps, sets);
  if (alpha == 0.0) return -1.0;
  uint m = decal.material, flags = materials[m].flags;
  vec4 color = materials[m].baseColor * sampleMaterial(m, kTextureBaseColor, sets);
  if ((flags & (kMaterialBlended | kMaterialAdditive)) != 0) alpha *= color.a;
  if (alpha == 0.0 || ((flags & kMaterialMasked) != 0 && color.a < materials[m].alphaCutoff)) return -1.0;

  SurfaceSample own = whiteSample();
  vec3 normal = receiver.normal;
  const uint kNoUvSet = 2;  // Makes axesOfMap derive the tangents from `steps`.
  if ((flags & kMaterialFurtherMapped) != 0) normal = sampleFurtherMaps(own, m, sets, TangentFrame(normal, vec4(1), kNoUvSet, steps[0], steps[1]));
  SurfacePoint surface = unpackSurface(texel, emissive);
  vec3 glow = materials[m].emissive * own.emissive;
  if ((flags & kMaterialAdditive) != 0) {
    surface.emissive += glow * (alpha * decal.shares.w / ownAlpha);
    repackSurface(texel, emissive, surface, receiver.normal);
    return 0.0;
  }
  vec4 shares = decal.shares * alpha;
  float cover = shares.x;
  shares /= mix(ownAlpha, 1.0, cover);
  surface.color = mix(surface.color, color.rgb, shares.x);
  shares.yz = min(shares.yz, 1.0);
  surface.roughness = mix(surface.roughness, own.roughness * (own.roughened ? 1.0 : materials[m].roughness), shares.z);
  surface.metallic = mix(surface.metallic, own.metallic * materials[m].metallic, shares.z);
  surface.emissive = surface.emissive * max(1.0 - shares.w, 0.0) + glow * shares.w;
  if (shares.x > 0.5) surface.unlit = (flags & kMaterialUnlit) != 0;
  repackSurface(texel, emissive, surface, mix(receiver.normal, safeNormalize(normal), shares.y));
  return cover;
}
