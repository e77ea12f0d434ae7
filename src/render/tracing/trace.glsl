// Rays against the scene's real triangles, from either side. It needs the scene and the SceneBvh.
//
//     TracedHit traceRay(TracedRay ray, uint kinds)     the nearest hit
//     bool traceVisibility(TracedRay ray, uint kinds)   whether nothing is in the way
//
// `kinds` are kHit bits. A shader that calls them says "// samples textures", for the holes in masked materials.
#ifndef SCONCE_TRACE_GLSL
#define SCONCE_TRACE_GLSL

#include "render/common/features.glsl"
#include "render/common/frame.glsl"
#include "render/material/sample_material.glsl"
#include "render/tracing/tracing_types.h"

READS(kBindingBvh, uvec4 bvh[]);
FETCHES(kBindingBvh, bvhTexels);

uvec4 bvhWord(uint address) { return kSoftware ? fetchWords(bvhTexels, address) : bvh[address]; }

// A ray in the space of the tree that it is in. Distances along it stay those of the world.
struct TreeRay {
  vec3 origin, direction, inverse;
  vec3 margin;
};

TreeRay treeRay(vec3 origin, vec3 direction, vec3 margin) {
  vec3 safe = mix(direction, vec3(1e-12 * largest(abs(direction))), lessThan(abs(direction), vec3(1e-12 * largest(abs(direction)))));
  return TreeRay(origin, direction, 1.0 / safe, margin + 2e-7 * abs(origin));
}

TreeRay rayInWorld(TracedRay ray) { return treeRay(ray.origin + frame.eye, ray.direction, ray.margin + 2e-7 * abs(frame.eye)); }

TreeRay rayInMesh(TracedRay ray, uint leaf) {
  mat3x4 rows = mat3x4(uintBitsToFloat(bvhWord(leaf + 1)), uintBitsToFloat(bvhWord(leaf + 2)), uintBitsToFloat(bvhWord(leaf + 3)));
  vec3 place = vec3(rows[0].w, rows[1].w, rows[2].w);
  precise vec3 origin = ray.origin - (place - frame.eye);
  // The margin covers the rounding of translations, which opens cracks between pieces that abut.
  vec3 margin = (ray.margin + 2e-7 * (abs(origin) + abs(place))) * mat3(abs(rows[0].xyz), abs(rows[1].xyz), abs(rows[2].xyz));
  return treeRay(origin * mat3(rows), ray.direction * mat3(rows), margin);
}

// The children of one node that are still to be visited.
struct Children {
  uint first;  // An address.
  uint slots;  // Bytes: those to visit, the inner ones, all that are used.
};

float sideAt(uint word, int i) { return float((word >> (8 * i)) & 0xFFu); }

Children childrenHit(uint node, TreeRay ray, float length) {
  uvec4 head = bvhWord(node), shape = bvhWord(node + 1), x = bvhWord(node + 2), y = bvhWord(node + 3), z = bvhWord(node + 4);
  if (ray.inverse.x < 0.0) x = x.zwxy;
  if (ray.inverse.y < 0.0) y = y.zwxy;
  if (ray.inverse.z < 0.0) z = z.zwxy;
  vec3 perStep = uintBitsToFloat(shape.xyz) * ray.inverse;
  vec3 atOrigin = (uintBitsToFloat(head.xyz) - ray.origin) * ray.inverse;
  vec3 slack = ray.margin * abs(ray.inverse) + 5e-7 * abs(atOrigin);
  vec3 nearStart = atOrigin - slack, farStart = atOrigin + slack;
  uint hits = 0;
  [[unroll]] for (int slot = 0; slot < 8; ++slot) {
    int word = slot / 4, i = slot % 4;
    vec3 near = vec3(sideAt(x[word], i), sideAt(y[word], i), sideAt(z[word], i)) * perStep + nearStart;
    vec3 far = vec3(sideAt(x[word + 2], i), sideAt(y[word + 2], i), sideAt(z[word + 2], i)) * perStep + farStart;
    if (max(largest(near), 0.0) <= min(smallest(far), length)) hits |= 1u << slot;
  }
  return Children(head.w, shape.w | (hits & (shape.w >> 16)));
}

// The slot to visit next: with `nearFirst`, the one that the ray's signs say it meets first.
uint nextSlot(Children children, TreeRay ray, bool nearFirst) {
  uint slots = children.slots & 0xFFu;
  if (!nearFirst) return findLSB(slots);
  uvec3 nearSides = mix(uvec3(0x55, 0x33, 0x0F), uvec3(0xAA, 0xCC, 0xF0), lessThan(ray.inverse, vec3(0)));
  [[unroll]] for (int axis = 2; axis >= 0; --axis) slots = (slots & nearSides[axis]) != 0 ? slots & nearSides[axis] : slots;
  return findLSB(slots);
}

uint addressOf(Children children, uint slot, uint leafWords) {
  uint below = (1u << slot) - 1;
  return children.first + leafWords * bitCount(children.slots & (below << 16)) +
         (kNodeWords - leafWords) * bitCount(children.slots & (below << 8));
}

bool isHole(uint index, uvec3 corners, vec2 weights) {
  uint material = instances[index].material, firstAttributes = instances[index].firstAttributes;
  vec4 sets = vec4(0);
  float alpha = 0.0;
  [[unroll]] for (int i = 0; i < 3; ++i) {
    GpuAttributes corner = attributesOf(firstAttributes, corners[i]);
    float weight = i == 0 ? 1.0 - weights.x - weights.y : weights[i - 1];
    sets += weight * vec4(corner.uv0, corner.uv1);
    alpha += weight * colorOf(corner).a;
  }
  alpha *= sampleMaterial(material, kTextureBaseColor, UvFootprint(sets, vec4(0), vec4(0))).a;
  return alpha * materials[material].baseColor.a < materials[material].alphaCutoff;
}

// The edge function in the plane across the ray, and its tolerance for the margin.
vec2 edgeArea(vec2 from, vec2 to, float margin) {
  return vec2(from.x * to.y - from.y * to.x, margin * (abs(to.x - from.x) + abs(to.y - from.y)));
}

bool encloses(vec2 a, vec2 b, vec2 c) {
  vec3 areas = vec3(a.x, b.x, c.x), margins = vec3(a.y, b.y, c.y);
  return smallest(areas + margins) >= 0.0 || largest(areas - margins) <= 0.0;
}

// With kFeatureLayers, a caller may have its rays ignore one instance up to this distance.
uint passedInstance = kNone;
float passedDistance = 0.0;

// Tests the two triangles of a leaf. `entered` is the first word of their BvhInstance.
void hitLeaf(uvec4 leaf, uvec4 entered, TreeRay ray, uint kinds, inout TracedHit hit) {
  vec3 d = ray.direction;
  vec3 right = normalize(abs(d.x) > abs(d.z) ? vec3(-d.y, d.x, 0) : vec3(0, -d.z, d.y)), up = normalize(cross(d, right));
  vec3 positions[4];
  vec2 seen[4];
  [[unroll]] for (int i = 0; i < 4; ++i) {
    positions[i] = vertexAt(entered.w + leaf[i]).position;
    seen[i] = vec2(dot(positions[i] - ray.origin, right), dot(positions[i] - ray.origin, up));
  }
  vec3 sizes = max(abs(positions[0] - ray.origin), abs(positions[2] - ray.origin));
  float margin = dot(abs(right) + abs(up), 0.5 * ray.margin + 3e-7 * sizes);
  vec2 ab = edgeArea(seen[0], seen[1], margin), bc = edgeArea(seen[1], seen[2], margin), ca = edgeArea(seen[2], seen[0], margin);
  vec2 cd = edgeArea(seen[2], seen[3], margin), da = edgeArea(seen[3], seen[0], margin), ac = vec2(-ca.x, ca.y);
  uint candidates = (encloses(ab, bc, ca) ? 1u : 0u) | (leaf.w != leaf.z && encloses(ac, cd, da) ? 2u : 0u);
  if (candidates == 0) return;
  // Both are worked out first, so that the corners hold no registers while a mask is sampled.
  vec3 crossings[2];  // The weights and the distance.
  [[unroll]] for (uint i = 0; i < 2; ++i) {
    // From the plane, which stays exact for a vast floor along the axes.
    vec3 normal = cross(positions[2 * i + 1] - positions[0], positions[2] - positions[0]);
    vec3 areas = i == 0 ? vec3(bc.x, ca.x, ab.x) : vec3(cd.x, da.x, ac.x);
    crossings[i] = vec3(clamp(areas.yz / dot(areas, vec3(1)), 0.0, 1.0), dot(normal, positions[0] - ray.origin) / dot(normal, d));
    if ((kinds & (kHitWall | kHitSimplified)) != 0 && (entered.y & kHitDoubleSided) == 0 && (dot(normal, d) > 0.0) != (i == 0)) candidates &= ~(1u << i);
  }
  do {
    bool first = (candidates & 1u) != 0;
    vec3 crossing = first ? crossings[0] : crossings[1];
    TracedHit found = TracedHit(first ? leaf.xyz : leaf.xzw, entered.x, crossing.xy, crossing.z, 0);
    bool hits = candidates != 0 && found.distance >= 0.0 && found.distance <= hit.distance;
    if (kHasLayers && entered.x == passedInstance && found.distance < passedDistance) hits = false;
    if (kHasMaskedCasters && kinds != kHitTint && hits && (entered.y & kHitMasked) != 0) hits = !isHole(found.instance, found.corners, found.weights);
    if (hits) hit = found;
  } while ((candidates &= candidates - 1) != 0);
}

// The stack is over 256 bytes, so that AMD's compiler keeps it in memory as NVIDIA's does, and not in 64 registers.
const uint kTraceStackDepth = 34;

Children rootsFor(uint kinds) {
  uint roots = (kinds & kHitTint) != 0 ? 0 : kinds == kHitStaticCaster ? 1u << kStaticRoot : (1u << kStaticRoot) | (1u << kDynamicRoot);
  if ((kinds & (kHitTint | kHitTransparent)) != 0) roots |= 1u << kTintingRoot;
  if ((kinds & (kHitOpaque | kHitTransparent)) != 0) roots |= 1u << kShadowlessRoot;
  return Children(0, 0x010100u * ((1u << kRootCount) - 1) | roots);
}

bool endsInBulb(TracedRay ray, uvec4 leaf) {
  if ((leaf.y & kHitBulb) == 0) return false;
  vec3 fromCenter = ray.origin + ray.direction * ray.reach - (instances[leaf.x].center - frame.eye);
  return all(lessThanEqual(abs(fromCenter), instances[leaf.x].halfSize + 0.1 * largest(instances[leaf.x].halfSize)));
}

// Rays towards the eye hit the camera's seen layers, and rays that look for surfaces its reflected layers. Shadow rays
// hit all layers.
bool isOnItsLayers(TracedRay ray, uint kinds, uvec4 leaf) {
  uint layers = (leaf.y & kHitLayered) != 0 ? instances[leaf.x].layers : 1;
  if ((layers & frame.ignoredLayers) != 0 && inForeground(ray.origin)) return false;
  if ((kinds & (kHitWall | kHitSimplified | kHitOpaque | kHitTransparent)) == 0) return true;
  return (layers & ((kinds & (kHitWall | kHitSimplified)) != 0 ? frame.seenLayers : frame.reflectedLayers)) != 0;
}

// Few instances are bulbs or on other layers, so one branch passes over both tests.
bool enters(TracedRay ray, uint kinds, uvec4 leaf) {
  bool wanted = (leaf.y & kinds) != 0;
  uint worldLeftOut = (frame.ignoredLayers | ~(frame.seenLayers & frame.reflectedLayers)) & 1u;
  if (((leaf.y & (kHitLayered | kHitBulb)) | worldLeftOut) != 0) {
    wanted = wanted && isOnItsLayers(ray, kinds, leaf) && !((kHasTints || kHasSources) && (kinds & (kHitTint | kHitCasters)) != 0 && endsInBulb(ray, leaf));
  }
  return wanted;
}

// Each iteration tests one node and then one leaf, which limits divergence. Returns false
// if it was ended early: by the first hit unless `nearest` is set, or by a software driver's limit on loops.
bool walkBvh(TracedRay ray, uint kinds, bool nearest, out TracedHit hit) {
  hit = TracedHit(uvec3(0), kNone, vec2(0), ray.reach, 0);
  uvec2 stack[kTraceStackDepth];
  uint depth = 0, worldDepth = kNone;  // The second is the depth at which a mesh was entered.
  uvec4 entered = uvec4(0);
  TreeRay local = TreeRay(vec3(0), vec3(0), vec3(0), vec3(0));
  Children children = rootsFor(kinds);
  bool finished = false, entersWorld = true;
  do {
    // Only here, or the compiler would keep the first result in registers.
    if (entersWorld) local = rayInWorld(ray);
    entersWorld = false;
    uint slot = nextSlot(children, local, nearest);
    if (((children.slots >> (8 + slot)) & 1u) != 0) {
      Children below = childrenHit(addressOf(children, slot, worldDepth == kNone ? kInstanceWords : 1), local, hit.distance);
      children.slots ^= 1u << slot;
      if ((below.slots & 0xFFu) != 0) {
        if ((children.slots & 0xFFu) != 0) stack[min(depth++, kTraceStackDepth - 1)] = uvec2(children.first, children.slots);
        children = below;
      }
      slot = nextSlot(children, local, nearest);
    }
    if ((children.slots & 0xFFu) != 0 && ((children.slots >> (8 + slot)) & 1u) == 0) {
      uint address = addressOf(children, slot, worldDepth == kNone ? kInstanceWords : 1);
      uvec4 leaf = bvhWord(address);
      children.slots ^= 1u << slot;
      if (worldDepth != kNone) {
        if ((kinds & kHitBounds) != 0) hit.instance = entered.x;
        if ((kinds & kHitBounds) == 0) hitLeaf(leaf, entered, local, kinds, hit);
      } else if (enters(ray, kinds, leaf)) {
        if ((children.slots & 0xFFu) != 0) stack[min(depth++, kTraceStackDepth - 1)] = uvec2(children.first, children.slots);
        worldDepth = depth;
        entered = leaf;
        local = rayInMesh(ray, address);
        children = Children(leaf.z, 0x010101u);
      }
    }
    if ((children.slots & 0xFFu) == 0) {
      finished = depth == 0;
      entersWorld = depth == worldDepth;
      if (entersWorld) worldDepth = kNone;
      uvec2 above = stack[min(--depth, kTraceStackDepth - 1)];
      children = Children(above.x, above.y);
    }
  } while (!finished && depth <= kTraceStackDepth && (nearest || hit.instance == kNone));
  return finished;
}

TracedHit traceRay(TracedRay ray, uint kinds) {
  TracedHit hit;
  walkBvh(ray, kinds, true, hit);
  return hit;
}

bool traceVisibility(TracedRay ray, uint kinds) {
  TracedHit hit;
  return walkBvh(ray, kinds, false, hit) && hit.instance == kNone;
}

#endif
