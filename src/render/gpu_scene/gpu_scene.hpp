#pragma once

#include <sconce/statistics.hpp>

#include "render/gpu_scene/decal_table.hpp"
#include "render/gpu_scene/emitter_table.hpp"
#include "render/gpu_scene/gpu_octree.hpp"
#include "render/gpu_scene/instance_table.hpp"
#include "render/gpu_scene/light_table.hpp"

namespace sconce::render {

/// The parts of the scene that the Streamer keeps out of the GPU scene for now.
struct Withheld {
  ChangedSet meshes, materials, instances;
  std::set<const EffectProgram*> effects;
};

/// A scene's copy on the GPU, which shaders read through scene.glsl and sample_texture.glsl. Its buffers and its
/// descriptor sets persist, and a frame sends only what the change log holds.
class GpuScene {
 public:
  GpuScene(gpu::Device& device, const SceneData& scene);

  /// Uploads the changes, and poses what is deformed. It adds to the log what follows from them.
  void update(const Uploader& uploader, ChangeLog& log, const ViewTurn& turn, Statistics& statistics);

  /// Counts the updates that changed anything.
  [[nodiscard]] uint32_t version() const { return version_; }

  /// Of kSceneSet and kTextureSet.
  [[nodiscard]] std::vector<VkDescriptorSetLayout> setLayouts() const;
  void bindTo(gpu::Bindings& bindings) const;

  const SceneData& source;
  Withheld withheld;
  MeshPool meshes;
  TextureTable textures;
  MaterialTable materials;
  EffectTable effects{textures};
  Batches batches;
  InstanceTable instances{meshes, materials, effects, batches};
  LightTable lights{textures};
  DecalTable decals;
  EmitterTable emitters{textures};
  GpuOctree instanceTree, lightTree;

 private:
  /// Makes the set anew if a table has outgrown its buffer.
  void refreshSet(gpu::Device& device);

  gpu::SetLayout layout_;
  gpu::DescriptorSet set_;
  uint32_t version_ = 0;
};

}  // namespace sconce::render
