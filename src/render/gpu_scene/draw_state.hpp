#pragma once

#include <sconce/mesh_desc.hpp>

namespace sconce::render {

struct GpuEffect;

/// All that must be set for a draw. No texture or factor is among it, so any number of materials can share one.
struct DrawState {
  bool transparent = false;  ///< Glass or blended: drawn over the opaque surfaces.
  bool masked = false;
  bool doubleSided = false;
  bool mirrored = false;
  Topology topology = Topology::kTriangles;
  const GpuEffect* effect = nullptr;
  bool layersVary = false;  ///< As kMaterialLayersVary.

  /// Whether it is drawn as clusters, whose materials are looked up afterwards.
  [[nodiscard]] bool clustered() const { return topology == Topology::kTriangles && effect == nullptr && !transparent; }

  auto operator<=>(const DrawState&) const = default;
};

}  // namespace sconce::render
