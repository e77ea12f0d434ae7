#pragma once

#include <sconce/mesh_desc.hpp>

#include "render/gpu_scene/material_table.hpp"

namespace sconce::render {

struct GpuEffect;

/// All that must be set for a draw.
struct DrawState {
  MaterialState material;
  Topology topology = Topology::kTriangles;
  bool mirrored = false;
  GpuEffect* effect = nullptr;

  /// Whether it covers exactly its triangles, with nothing behind showing through.
  [[nodiscard]] bool plain() const {
    return topology == Topology::kTriangles && effect == nullptr && !material.masked && !material.transparent;
  }
  auto operator<=>(const DrawState&) const = default;
};

}  // namespace sconce::render
