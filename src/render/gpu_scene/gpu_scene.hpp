#pragma once

#include <sconce/statistics.hpp>

#include "render/gpu_scene/gpu_octree.hpp"
#include "render/gpu_scene/instance_table.hpp"
#include "render/gpu_scene/light_table.hpp"

namespace sconce::render {

/// A scene's copy on the GPU. Its buffers persist, and a frame sends only what the change log holds.
struct GpuScene {
  /// Uploads the changes, empties the log, poses what is deformed, and binds the scene's slots.
  void update(const Uploader& uploader, SceneReader& reader, const vec3& eye, uint32_t frame, Statistics& statistics);

  MeshPool meshes;
  MaterialTable materials;
  EffectTable effects;
  Batches batches;
  InstanceTable instances{meshes, materials, effects, batches};
  LightTable lights;
  GpuOctree instanceTree, lightTree;
};

}  // namespace sconce::render
