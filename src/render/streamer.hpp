#pragma once

#include <list>

#include <sconce/handle.hpp>

#include "render/material/pipeline_request.hpp"
#include "render/tracing/scene_bvh.hpp"

namespace sconce::render {

/// Spreads what is new in a scene over frames. It takes it out of the change log, sends meshes, BVHs and textures in
/// slices, has effects built in the background, and lets each instance in once all that it needs is there.
///
/// An edit of what is on the GPU already never waits.
class Streamer {
 public:
  /// Lists the pipelines that an effect needs.
  using RequestPipelines = std::function<std::vector<PipelineRequest>(const EffectProgram&)>;

  Streamer(GpuScene& scene, SceneBvh& bvh, RequestPipelines requestPipelines)
      : scene_(scene),
        source_(scene.source),
        withheld_(scene.withheld),
        bvh_(bvh),
        requestPipelines_(std::move(requestPipelines)) {}

  /// For just before the scene's own update, with the same log. With 0 MB it withholds nothing.
  void update(gpu::Commands& commands, ChangeLog& log, float budgetMb, Statistics& statistics);

  /// As Renderer::ready, for a handle of this scene.
  [[nodiscard]] bool ready(const Handle& handle) const;

 private:
  /// By index, the generation that the last update saw.
  class Generations {
   public:
    /// Returns whether it is a new one.
    bool note(uint32_t index, uint32_t generation);
    [[nodiscard]] bool knows(uint32_t index, uint32_t generation) const {
      return index < seen_.size() && seen_[index] == generation;
    }

   private:
    std::vector<uint32_t> seen_;
  };
  struct EffectBuild {
    std::shared_ptr<const EffectProgram> program;
    std::vector<PipelineRequest> requests;
    std::vector<gpu::Pipeline> pipelines;
    Task task;  // Last, so that it ends before what it uses.
  };

  void admitAll(ChangeLog& log);
  void streamEffects(gpu::Device& device);
  void streamMaterials(gpu::Commands& commands, ChangeLog& log, UploadBudget& budget);
  void streamMeshes(gpu::Commands& commands, ChangeLog& log, UploadBudget& budget);
  void streamInstances(ChangeLog& log, UploadBudget& budget);

  [[nodiscard]] bool hasMesh(uint32_t mesh) const;
  [[nodiscard]] bool hasMaterial(uint32_t material) const;
  [[nodiscard]] bool hasTexture(uint32_t texture) const;
  [[nodiscard]] bool hasEffect(const EffectProgram& program) const;

  GpuScene& scene_;
  const SceneData& source_;
  Withheld& withheld_;
  SceneBvh& bvh_;
  RequestPipelines requestPipelines_;
  Generations meshes_, materials_, textures_, instances_;
  std::list<EffectBuild> builds_;
  std::vector<std::shared_ptr<const MeshGeometry>> leaving_;  // Those that the last update let go of.
};

}  // namespace sconce::render
