#pragma once

#include <sconce/scene.hpp>

namespace sconce::cli {

/// The first surface along a ray for which `counts` holds.
std::optional<RayHit> firstHit(const Scene& scene, Ray ray, float metres,
                               const std::function<bool(const Instance&)>& counts);

/// The first that light cannot pass. Masks count as solid, and glass as clear.
std::optional<RayHit> firstBlocker(const Scene& scene, const Ray& ray, float metres);

/// Neither it nor any above it is hidden.
bool isShown(Node node);

/// Its size is one number.
inline bool isRound(LightType type) { return type == LightType::kDisc || type == LightType::kSphere; }

/// Where it is brightest. Not for a sun.
float candelaOf(const LightDesc& light);

/// As a look has it.
const char* wordFor(LightType type);
const char* unitOf(LightType type);

}  // namespace sconce::cli
