#include "render/gpu_scene/gpu_scene.hpp"

namespace sconce::render {

void GpuScene::update(const Uploader& uploader, SceneReader& reader, const vec3& eye, uint32_t frame,
                      Statistics& statistics) {
  gpu::Commands& commands = uploader.commands;
  const SceneData& scene = reader.data();
  ChangeLog& log = reader.changes();

  const bool meshesChanged = meshes.update(commands, scene, log.meshes);
  const MaterialTable::Changes materialChanges = materials.update(uploader, scene, log);
  if (meshesChanged || materialChanges.states) batches.invalidate();
  statistics.instancesUploaded = instances.update(uploader, scene, log.instances, materialChanges.asCasters, frame);
  if (effects.update(commands, scene)) batches.invalidate();
  statistics.lightsUploaded = lights.update(uploader, scene, log.lights, eye);
  instanceTree.update(uploader, scene.instanceTree, log.instanceTree);
  lightTree.update(uploader, scene.lightTree, log.lightTree);
  batches.update(commands, meshes, materials);
  materials.bind(commands);
  meshes.bind(uploader);
  instances.deform(uploader);
  log.clear();
}

}  // namespace sconce::render
