#include "scene/access.hpp"

namespace sconce {
namespace {

/// In the order of ChangeLog::sets.
std::array<std::size_t, 10> recordCounts(const SceneData& data) {
  return {data.textures.size(),
          data.meshes.size(),
          data.materials.size(),
          data.instances.size(),
          data.lights.size(),
          data.instanceTree.nodes.size(),
          data.instanceTree.cells.size(),
          data.lightTree.nodes.size(),
          data.lightTree.cells.size(),
          data.decals.size()};
}

/// Moves the scene's own log into every reader's.
void publish(SceneState& scene) {
  scene.effects.resolve();
  scene.instances.tree().tidy();
  scene.lightMeshes.resolve();
  const auto pending = scene.changes.sets();
  for (ChangeLog* log : scene.readerLogs) {
    const auto sets = log->sets();
    for (std::size_t i = 0; i < sets.size(); ++i) {
      for (const std::uint32_t index : pending[i]->indices()) sets[i]->add(index);
    }
  }
  scene.changes.clear();
}

}  // namespace

struct SceneReader::State {
  std::shared_ptr<SceneState> scene;
  ChangeLog log;
};

SceneReader::SceneReader(const Scene& scene) : state_(std::make_unique<State>(State{SceneAccess::stateOf(scene)})) {
  publish(*state_->scene);
  const auto sets = state_->log.sets();
  const auto counts = recordCounts(data());
  for (std::size_t i = 0; i < sets.size(); ++i) {
    for (std::uint32_t index = 0; index < counts[i]; ++index) sets[i]->add(index);
  }
  state_->scene->readerLogs.push_back(&state_->log);
}

SceneReader::~SceneReader() { std::erase(state_->scene->readerLogs, &state_->log); }

void SceneReader::prepare(const Frustum& frustum, Walls* walls, bool underOwnSun) {
  SceneState& scene = *state_->scene;
  scene.effects.reloadSavedFiles();
  const auto mayShow = [&](const ModelReach& model) {
    return touches(frustum, Ball{model.ball.center, model.ball.radius + model.light}) &&
           (model.light > 0 || walls == nullptr || !walls->hide(model));
  };
  const auto mayShadow = [&](const ModelReach& model) {
    return (underOwnSun || scene.lights.canShadow(model.ball, frustum)) &&
           (walls == nullptr || !walls->hideShadowOf(model));
  };
  scene.emitters.emitAll();
  // Two passes, because the first may move the lights that the second tests. std::cref keeps std::function from
  // allocating.
  scene.update(std::cref(mayShow));
  scene.update(std::cref(mayShadow));
  scene.lights.animate(frustum);
  publish(scene);
}

void SceneReader::check(const Handle& handle) const {
  SceneAccess::checkScene(SceneAccess::resolve(handle), *state_->scene);
}

const SceneData& SceneReader::data() const { return state_->scene->data; }

ChangeLog& SceneReader::changes() {
  publish(*state_->scene);
  return state_->log;
}

}  // namespace sconce
