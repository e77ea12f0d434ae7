#include "scene/apply_marks.hpp"

#include <utility>

#include "scene/fix_up.hpp"
#include "scene/scene_state.hpp"

namespace sconce {
namespace {

class MarkApplier {
 public:
  MarkApplier(SceneState& scene, std::uint32_t node, const Marks& marks)
      : scene_(scene),
        node_(node),
        placement_(scene.nodes[node].placement),
        model_(*scene.placements[placement_].model),
        marks_(marks) {}

  void applyLight() const {
    std::uint32_t light = scene_.nodes[node_].light;
    if (light != kNone && (!marks_.light || marks_.light->type != scene_.lights[light].desc.type))
      scene_.lights.destroy(std::exchange(light, kNone));
    if (!marks_.light) return;
    LightDesc desc = scaledLengths(*marks_.light, model_.data.lengthScale);
    if (light == kNone) light = scene_.lights.create(node_, desc, model_.cutoffScale);
    LightState& state = scene_.lights[light];
    desc.enabled = state.desc.enabled;
    state.desc = std::move(desc);
    state.flicker = marks_.flicker;
    scene_.lights.refresh(light);
    scene_.lights.setPattern(light, model_.textureOfFile(marks_.pattern));
  }

  void applyFog() const {
    const std::uint32_t volume = scene_.nodes[node_].fogVolume;
    if (volume != kNone && !marks_.fog) scene_.removeFogVolume(volume);
    if (!marks_.fog) return;
    const Fog fog = scaledLengths(*marks_.fog, model_.data.lengthScale);
    scene_.data.fogVolumes[volume != kNone ? volume : scene_.addFogVolume(node_, fog)].fog = fog;
  }

  void applyEmitter() const {
    const std::uint32_t emitter = scene_.nodes[node_].emitter;
    if (emitter != kNone && !marks_.emitter) scene_.emitters.destroy(emitter);
    if (!marks_.emitter) return;
    // Copies of a model must not burn in step.
    EmitterDesc desc = *marks_.emitter;
    desc.seed += placement_ << 20U;
    if (emitter == kNone) {
      scene_.emitters.create(node_, std::move(desc));
    } else {
      scene_.emitters.setDesc(emitter, std::move(desc));
    }
  }

  /// It stands on a node of its own, turned so that it projects along -Y, as Blender's plane lies.
  void applyDecal(const NodeData* file) const {
    std::uint32_t material = model_.materialNamed(marks_.decalMaterial);
    if (marks_.decalMaterial.empty() && file != nullptr && file->mesh != kNone &&
        !model_.data.meshes[file->mesh].primitives.empty())
      material = model_.materials[model_.data.meshes[file->mesh].primitives.front().material];
    std::uint32_t child = scene_.nodes[node_].firstChild;
    while (child != kNone && !(isOwnChild(child) && scene_.nodes[child].decal != kNone))
      child = scene_.nodes[child].nextSibling;
    if (!marks_.decal || material == kNone) return scene_.removeNode(child);
    if (child != kNone) {
      scene_.decals.setDesc(scene_.nodes[child].decal, *marks_.decal);
      return scene_.decals.setMaterial(scene_.nodes[child].decal, material);
    }
    const Transform turned{.rotation = rotationAbout({1, 0, 0}, -std::numbers::pi_v<float> / 2)};
    child = scene_.nodes.add({.local = toPose(turned), .placement = placement_, .dedicated = true});
    scene_.nodes.link(child, node_);
    scene_.decals.create(child, material, *marks_.decal);
  }

  void applyToMeshes() const {
    applyToInstancesOn(node_);
    for (std::uint32_t child = scene_.nodes[node_].firstChild; child != kNone;
         child = scene_.nodes[child].nextSibling) {
      if (isOwnChild(child)) applyToInstancesOn(child);
    }
  }

 private:
  /// Whether the node was made for a decal or for a copy of an instanced mesh, and is not one of the file's.
  [[nodiscard]] bool isOwnChild(std::uint32_t child) const {
    return scene_.nodes[child].placement == placement_ && scene_.nodes[child].source == kNone;
  }

  void applyToInstancesOn(std::uint32_t node) const {
    const std::uint32_t marked = model_.materialNamed(marks_.material);
    for (std::uint32_t i = scene_.nodes[node].firstInstance; i != kNone; i = scene_.instances[i].nextOnNode) {
      scene_.instances[i].visible = !marks_.meshHidden;
      scene_.instances.setCastsShadow(i, marks_.castsShadow);
      scene_.instances.setLayers(i, marks_.shadowOnly ? 0 : kWorldLayer);
      scene_.instances.setMaterial(
          i, marked != kNone ? marked : model_.materials[scene_.instances[i].primitive->material]);
    }
  }

  SceneState& scene_;
  std::uint32_t node_, placement_;
  LoadedModel& model_;
  const Marks& marks_;
};

/// kNone if the program has removed it.
std::uint32_t nodeOf(const SceneState& scene, const PlacementState& placement, const TunedNode& tuned) {
  if (tuned.source != kNone) return placement.nodes[tuned.source];
  const auto added = placement.addedNodes.find(tuned.lookName);
  return added != placement.addedNodes.end() && scene.nodes.holds(added->second) ? added->second.index : kNone;
}

std::uint32_t addNode(SceneState& scene, std::uint32_t index, const std::string& lookName) {
  PlacementState& placement = scene.placements[index];
  const bool fixedUp = placement.model->data.hasFixUpNode && placement.nodes.front() != kNone;
  const std::uint32_t node = scene.nodes.add({.local = toPose(Transform()), .placement = index});
  scene.nodes.link(node, fixedUp ? placement.nodes.front() : placement.root);
  placement.addedNodes[lookName] = scene.nodes.refTo(node);
  return node;
}

void restoreTransform(SceneState& scene, std::uint32_t node, const ModelData& model) {
  const NodeData* file = scene.fileNode(node);
  const std::optional<Affine> sheared =
      file != nullptr && file->details != kNone ? model.nodeDetails[file->details].matrix : std::nullopt;
  if (!sheared) return scene.setLocal(node, toPose(file != nullptr ? file->transform : Transform()));
  const Matrix matrix = toMatrix(*sheared);
  scene.setLocal(node, decompose(matrix), &matrix);
}

void restore(SceneState& scene, std::uint32_t node, const TunedNode& tuned, const ModelData& model) {
  const NodeData& file = model.nodes[tuned.source];
  scene.tunedNodes.erase(node);
  if (tuned.transform) restoreTransform(scene, node, model);
  Marks plain;
  if (file.light != kNone) plain.light = model.lights[file.light];
  applyMarks(scene, node, &file, model.marksOf(file) != nullptr ? *model.marksOf(file) : plain);
}

}  // namespace

void applyMarks(SceneState& scene, std::uint32_t node, const NodeData* file, const Marks& marks) {
  const MarkApplier applier(scene, node, marks);
  scene.nodes[node].visible = !marks.hidden && (file == nullptr || file->visible);
  applier.applyLight();
  applier.applyFog();
  applier.applyEmitter();
  applier.applyDecal(file);
  applier.applyToMeshes();
  scene.nodes.markMoved(node);
  scene.poser.invalidateReach(node);
}

void changeLook(SceneState& scene, std::uint32_t index, const Look& before) {
  PlacementState& placement = scene.placements[index];
  const ModelData& model = placement.model->data;
  const Look& look = placement.model->look;
  for (const auto& [name, old] : before.nodes) {
    if (look.nodes.contains(name)) continue;
    const std::uint32_t node = nodeOf(scene, placement, *old);
    placement.addedNodes.erase(name);
    if (old->source == kNone) {
      scene.removeNode(node);
    } else if (node != kNone) {
      restore(scene, node, *old, model);
    }
  }

  // If the look adds other materials than before, a mark that names one must be applied again.
  const bool sameMaterials = std::ranges::equal(before.materials, look.materials,
                                                [](const auto& a, const auto& b) { return a.first == b.first; });
  const auto namesMaterial = [&](const Marks& marks) {
    return !sameMaterials && !(marks.material + marks.decalMaterial).empty();
  };
  for (const auto& [name, tuned] : look.nodes) {
    const auto found = before.nodes.find(name);
    const TunedNode* old = found == before.nodes.end() ? nullptr : found->second.get();
    if (old == tuned.get() && !namesMaterial(tuned->marks)) continue;
    const std::uint32_t node =
        old == nullptr && tuned->source == kNone ? addNode(scene, index, name) : nodeOf(scene, placement, *tuned);
    if (node == kNone) continue;
    scene.tunedNodes[node] = tuned;
    if (tuned->transform) {
      scene.setLocal(node, toPose(*tuned->transform));
    } else if (old != nullptr && old->transform) {
      restoreTransform(scene, node, model);
    }
    applyMarks(scene, node, scene.fileNode(node), tuned->marks);
  }
  for (std::size_t i = 0; !sameMaterials && i < model.nodes.size(); ++i) {
    const Marks* marks = model.marksOf(model.nodes[i]);
    const std::uint32_t node = placement.nodes[i];
    if (marks != nullptr && node != kNone && namesMaterial(*marks) && !scene.tunedNodes.contains(node))
      applyMarks(scene, node, &model.nodes[i], *marks);
  }
}

}  // namespace sconce
