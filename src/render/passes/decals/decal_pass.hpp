#pragma once

#include "render/common/tile_masks.hpp"
#include "render/gpu_scene/gpu_scene.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/transparency/summary.hpp"

namespace sconce::render {

/// Lays the decals' materials into the G-buffer and the transparent fragments, before anything is lit.
class DecalPass {
 public:
  void apply(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer, const FragmentLists& fragments);

 private:
  TileMasks masks_;
};

}  // namespace sconce::render
