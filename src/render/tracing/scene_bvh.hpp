#pragma once

#include <unordered_map>

#include "render/gpu_scene/gpu_scene.hpp"
#include "render/tracing/instance_forest.hpp"

namespace sconce::render {

/// The two-level BVH that trace.glsl walks: a tree for each mesh and for each deformed instance, under the trees of
/// instances that tracing_types.h lists.
class SceneBvh {
 public:
  explicit SceneBvh(const GpuScene& scene) : scene_(scene) {}

  /// For after the scene's own update, with the same log.
  void update(const Uploader& uploader, const ChangeLog& log);

  /// As MeshPool's functions of the same names. Call each after that one.
  void expect(uint32_t mesh);
  bool stream(gpu::Commands& commands, uint32_t mesh, UploadBudget& budget);

  void bindTo(gpu::Bindings& bindings) const { bindings.add({{kBindingBvh, pool_.buffer()}}); }

 private:
  struct PosedTree {
    BvhPool::Range range;
    uint32_t firstVertex = 0;
  };

  [[nodiscard]] BvhInstance describe(uint32_t instance) const;
  [[nodiscard]] const InstanceForest& forestOf(uint32_t instance) const;
  void pose(gpu::Commands& commands, uint32_t instance);
  void refitPosed(const Uploader& uploader);

  const GpuScene& scene_;
  BvhPool pool_;
  std::vector<BvhPool::Range> meshes_;
  std::unordered_map<uint32_t, PosedTree> posed_;      // By instance.
  std::vector<std::vector<RefitPart>> partsByHeight_;  // The deepest levels first.
  InstanceForest static_{scene_.source, kStaticRoot, false}, dynamic_{scene_.source, kDynamicRoot, true};
  InstanceForest tinting_{scene_.source, kTintingRoot, true}, shadowless_{scene_.source, kShadowlessRoot, true};
};

}  // namespace sconce::render
