#include "assets/texture_source.hpp"
#include "core/work_scope.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"
#include "scene/particle_checks.hpp"

namespace sconce {
namespace {

using enum HandleKind;

constexpr int kMaxThreads = 256;

SceneState& stateOf(const Scene& scene) { return *SceneAccess::stateOf(scene); }

std::uint32_t addDedicatedNode(SceneState& scene, const Transform& transform) {
  return scene.nodes.add({.local = toPose(transform), .dedicated = true});
}

template <class Public>
std::vector<Public> listAll(const SceneState& scene, HandleKind kind, const Slots& slots) {
  std::vector<Public> handles;
  handles.reserve(slots.count());
  for (std::uint32_t index = 0; index < slots.end(); ++index) {
    if (slots.alive(index)) handles.push_back(SceneAccess::make<Public>(scene, kind, index));
  }
  return handles;
}

template <class Matches>
std::uint32_t findFirst(const Slots& slots, std::string_view name, const Matches& matches) {
  for (std::uint32_t index = 0; index < slots.end() && !name.empty(); ++index) {
    if (slots.alive(index) && matches(index)) return index;
  }
  return kNone;
}

}  // namespace

Scene::Scene() : state_(std::make_shared<SceneState>()) { state_->link->owner = this; }
Scene::Scene(Scene&& other) noexcept : state_(std::move(other.state_)) {
  if (state_) state_->link->owner = this;
}

Scene::~Scene() {
  // A renderer may keep the state, but no handle may reach it any more.
  if (state_) *state_->link = {};
}

Scene& Scene::operator=(Scene&& other) noexcept {
  Scene previous(std::move(other));
  state_.swap(previous.state_);
  if (state_) state_->link->owner = this;
  return *this;
}

Mesh Scene::addMesh(const MeshDesc& desc) {
  SceneState& scene = stateOf(*this);
  const WorkScope scope(scene.jobs);
  return SceneAccess::make<Mesh>(scene, kMesh, scene.resources.addMesh(buildMeshGeometry(desc), {.name = desc.name}));
}

Texture Scene::addTexture(Image image) {
  SceneState& scene = stateOf(*this);
  check(image);
  return SceneAccess::make<Texture>(
      scene, kTexture, scene.resources.addTexture(std::make_shared<TextureSource>(std::move(image), false), {}));
}

Texture Scene::addTextureData(TextureData data) {
  SceneState& scene = stateOf(*this);
  check(data);
  return SceneAccess::make<Texture>(scene, kTexture,
                                    scene.resources.addTexture(std::make_shared<TextureSource>(std::move(data)), {}));
}

Material Scene::addMaterial(const Surface& surface) {
  SceneState& scene = stateOf(*this);
  return SceneAccess::make<Material>(scene, kMaterial, scene.resources.addMaterial(accepted(surface), {}));
}

Instance Scene::addInstance(const Mesh& mesh, const Material& material, const Transform& transform) {
  SceneState& scene = stateOf(*this);
  const std::uint32_t meshIndex = SceneAccess::indexIn(scene, mesh, kMesh);
  const std::uint32_t materialIndex = SceneAccess::indexIn(scene, material, kMaterial);
  check(transform);
  const std::uint32_t node = addDedicatedNode(scene, transform);
  const std::uint32_t instance = scene.instances.create(node, meshIndex, materialIndex);
  scene.nodes.markMoved(node);
  return SceneAccess::make<Instance>(scene, kInstance, instance);
}

Light Scene::addLight(const LightDesc& desc) {
  SceneState& scene = stateOf(*this);
  const LightDesc valid = accepted(desc);
  const std::uint32_t node = addDedicatedNode(scene, desc.transform), light = scene.lights.create(node, valid);
  if (!desc.name.empty()) scene.nodeNames[node].swap(scene.lights[light].desc.name);
  scene.nodes.markMoved(node);
  return SceneAccess::make<Light>(scene, kLight, light);
}

Camera Scene::addCamera(const Transform& transform, const Lens& lens) {
  SceneState& scene = stateOf(*this);
  check(transform);
  check(lens);
  return SceneAccess::make<Camera>(scene, kCamera, scene.addCamera(addDedicatedNode(scene, transform), {.lens = lens}));
}

FogVolume Scene::addFogVolume(const Fog& fog, const Transform& transform) {
  SceneState& scene = stateOf(*this);
  const Fog valid = accepted(fog);
  check(transform);
  const std::uint32_t node = addDedicatedNode(scene, transform), volume = scene.addFogVolume(node, valid);
  scene.nodes.markMoved(node);
  return SceneAccess::make<FogVolume>(scene, kFogVolume, volume);
}

Decal Scene::addDecal(const Material& material, const Transform& transform, const DecalDesc& desc) {
  SceneState& scene = stateOf(*this);
  const std::uint32_t materialIndex = SceneAccess::indexIn(scene, material, kMaterial);
  const DecalDesc valid = accepted(desc);
  check(transform);
  const std::uint32_t node = addDedicatedNode(scene, transform),
                      decal = scene.decals.create(node, materialIndex, valid);
  scene.nodes.markMoved(node);
  return SceneAccess::make<Decal>(scene, kDecal, decal);
}

Emitter Scene::addEmitter(const EmitterDesc& desc, const Transform& transform) {
  SceneState& scene = stateOf(*this);
  EmitterDesc valid = accepted(desc);
  check(transform);
  return SceneAccess::make<Emitter>(scene, kEmitter,
                                    scene.emitters.create(addDedicatedNode(scene, transform), std::move(valid)));
}

Node Scene::addNode(const Transform& transform) {
  SceneState& scene = stateOf(*this);
  check(transform);
  return SceneAccess::make<Node>(scene, kNode, scene.nodes.add({.local = toPose(transform)}));
}

void Scene::advance(double seconds) {
  SceneState& scene = stateOf(*this);
  seconds = accepted(seconds, "the seconds to advance by", 0);
  scene.emitters.placeNew();
  scene.data.time += seconds;
  for (std::uint32_t decal = 0; (decal = scene.decals.expired()) != kNone;) scene.removeNode(scene.decals[decal]);
  scene.lights.endFades();
  scene.poser.advance(seconds);
}

double Scene::time() const { return stateOf(*this).data.time; }

float Scene::lightCutoff() const { return stateOf(*this).lights.cutoff(); }

void Scene::setLightCutoff(float lux) {
  SceneState& scene = stateOf(*this);
  checkPositive(lux, "the light cutoff");
  if (!scene.lights.setCutoff(lux)) return;
  for (std::uint32_t index = 0; index < scene.placements.end(); ++index) scene.placements[index].reachKnown = false;
}

void Scene::setAnimationThreads(int count) {
  checkRange(count, "the number of animation threads", 1, kMaxThreads);
  stateOf(*this).poser.setThreadCount(count);
}

void Scene::setJobs(JobCallback jobs) {
  SceneState& scene = stateOf(*this);
  scene.jobs = std::move(jobs);
  scene.poser.restartWorkers();
}

Light Scene::findLight(std::string_view name) const {
  const SceneState& scene = stateOf(*this);
  const auto matches = [&](std::uint32_t i) {
    return scene.lights[i].desc.name == name || scene.nameOf(scene.lights[i].node) == name;
  };
  return SceneAccess::make<Light>(scene, kLight, findFirst(scene.lights, name, matches));
}

Camera Scene::findCamera(std::string_view name) const {
  const SceneState& scene = stateOf(*this);
  const auto matches = [&](std::uint32_t i) {
    return scene.cameras[i].data.name == name || scene.nameOf(scene.cameras[i].node) == name;
  };
  return SceneAccess::make<Camera>(scene, kCamera, findFirst(scene.cameras, name, matches));
}

FogVolume Scene::findFogVolume(std::string_view name) const {
  const SceneState& scene = stateOf(*this);
  const auto matches = [&](std::uint32_t i) { return scene.nameOf(scene.fogVolumes[i]) == name; };
  return SceneAccess::make<FogVolume>(scene, kFogVolume, findFirst(scene.fogVolumes, name, matches));
}

Emitter Scene::findEmitter(std::string_view name) const {
  const SceneState& scene = stateOf(*this);
  const auto matches = [&](std::uint32_t i) { return scene.nameOf(scene.emitters[i].node) == name; };
  return SceneAccess::make<Emitter>(scene, kEmitter, findFirst(scene.emitters, name, matches));
}

Node Scene::findNode(std::string_view name) const {
  const SceneState& scene = stateOf(*this);
  const auto matches = [&](std::uint32_t i) { return scene.nameOf(i) == name; };
  return SceneAccess::make<Node>(scene, kNode, findFirst(scene.nodes, name, matches));
}

std::vector<Instance> Scene::instances() const {
  return listAll<Instance>(stateOf(*this), kInstance, stateOf(*this).instances);
}
std::vector<Light> Scene::lights() const { return listAll<Light>(stateOf(*this), kLight, stateOf(*this).lights); }
std::vector<Camera> Scene::cameras() const { return listAll<Camera>(stateOf(*this), kCamera, stateOf(*this).cameras); }
std::vector<FogVolume> Scene::fogVolumes() const {
  return listAll<FogVolume>(stateOf(*this), kFogVolume, stateOf(*this).fogVolumes);
}
std::vector<Decal> Scene::decals() const { return listAll<Decal>(stateOf(*this), kDecal, stateOf(*this).decals); }
std::vector<Emitter> Scene::emitters() const {
  return listAll<Emitter>(stateOf(*this), kEmitter, stateOf(*this).emitters);
}

bool Scene::contains(const Handle& handle) const noexcept {
  return state_ && SceneAccess::sceneOf(handle) == state_.get();
}

SceneCounts Scene::counts() const {
  const SceneState& scene = stateOf(*this);
  return {scene.resources.meshes.count(),
          scene.resources.materials.count(),
          scene.resources.textures.count(),
          scene.nodes.count(),
          scene.instances.count(),
          scene.lights.count(),
          scene.cameras.count(),
          scene.instances.triangleCount()};
}

}  // namespace sconce
