#pragma once

#include <sconce/scene.hpp>

namespace sconce::cli {

/// The first surface along a ray for which `counts` holds.
std::optional<RayHit> firstHit(const Scene& scene, Ray ray, float metres,
                               const std::function<bool(const Instance&)>& counts);

/// The first that light cannot pass. Masks count as solid, and glass as clear.
std::optional<RayHit> firstBlocker(const Scene& scene, const Ray& ray, float metres);

/// Whether the node and all its ancestors are visible.
bool isShown(Node node);

}  // namespace sconce::cli
