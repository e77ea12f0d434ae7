#include "render/streamer.hpp"

#include <algorithm>

#include "scene/access.hpp"

namespace sconce::render {
namespace {

/// The CPU cost of each, as the bytes that could be sent in that time.
constexpr uint64_t kMeshCostBytes = 8 << 10, kMaterialCostBytes = 2 << 10, kInstanceCostBytes = 2 << 10;
/// Up to this many new instances, such as projectiles, never wait behind a level.
constexpr std::ptrdiff_t kFewInstances = 32;
/// At least this many waiting instances are admitted in a frame, even if the budget is spent.
constexpr int kMinAdmitted = 256;

void moveAll(ChangedSet& from, ChangedSet& to) {
  for (const uint32_t index : from.indices()) to.add(index);
  from.clear();
}

}  // namespace

bool Streamer::Generations::note(uint32_t index, uint32_t generation) {
  return std::exchange(recordAt(seen_, index), generation) != generation;
}

bool Streamer::hasMesh(uint32_t mesh) const {
  return meshes_.knows(mesh, source_.meshes[mesh].generation) && !withheld_.meshes.contains(mesh);
}

bool Streamer::hasMaterial(uint32_t material) const {
  return materials_.knows(material, source_.materials[material].generation) && !withheld_.materials.contains(material);
}

bool Streamer::hasTexture(uint32_t texture) const {
  const auto uses = [&](uint32_t material) {
    return std::ranges::count(source_.materials[material].textures, texture, &MaterialRecord::Slot::texture) > 0;
  };
  return textures_.knows(texture, source_.textures[texture].generation) &&
         std::ranges::none_of(withheld_.materials.indices(), uses);
}

bool Streamer::hasEffect(const EffectProgram& program) const { return scene_.effects.effects().contains(&program); }

void Streamer::admitAll(ChangeLog& log) {
  moveAll(withheld_.meshes, log.meshes);
  moveAll(withheld_.materials, log.materials);
  moveAll(withheld_.instances, log.instances);
  withheld_.effects.clear();
  builds_.clear();
  for (const uint32_t i : log.meshes.indices()) meshes_.note(i, source_.meshes[i].generation);
  for (const uint32_t i : log.materials.indices()) materials_.note(i, source_.materials[i].generation);
  for (const uint32_t i : log.instances.indices()) instances_.note(i, source_.instances[i].generation);
}

void Streamer::streamEffects(gpu::Device& device) {
  for (const std::shared_ptr<const EffectProgram>& program : source_.effects) {
    if (!program || hasEffect(*program) || !withheld_.effects.insert(program.get()).second) continue;
    EffectBuild& build = builds_.emplace_back();
    build.program = program;
    build.requests = requestPipelines_(*program);
    build.task = device.background().start([&build] {
      for (const PipelineRequest& request : build.requests) build.pipelines.push_back(request.build());
    });
  }
  builds_.remove_if([&](EffectBuild& build) {
    if (!build.task.done()) return false;
    withheld_.effects.erase(build.program.get());
    if (std::ranges::count(source_.effects, build.program) == 0) return true;
    const uint32_t number = scene_.effects.effectOf(build.program).number;
    for (std::size_t i = 0; i < build.requests.size(); ++i)
      build.requests[i].adopt(number, std::move(build.pipelines[i]));
    return true;
  });
}

void Streamer::streamMaterials(gpu::Commands& commands, ChangeLog& log, UploadBudget& budget) {
  for (const uint32_t texture : log.textures.indices()) scene_.textures.follow(commands, source_, texture);
  for (const uint32_t material : log.materials.indices()) {
    if (materials_.note(material, source_.materials[material].generation)) withheld_.materials.add(material);
  }
  withheld_.materials.keepIf([&](uint32_t material) {
    if (source_.materials[material].alive) {
      if (budget.spent() || !scene_.textures.request(source_, material, budget)) return true;
      budget.spend(kMaterialCostBytes);
    }
    log.materials.add(material);
    return false;
  });
  log.materials.keepIf([&](uint32_t material) { return !withheld_.materials.contains(material); });
}

void Streamer::streamMeshes(gpu::Commands& commands, ChangeLog& log, UploadBudget& budget) {
  withheld_.meshes.keepIf([&](uint32_t mesh) { return !log.meshes.contains(mesh); });
  log.meshes.keepIf([&](uint32_t mesh) {
    if (!meshes_.note(mesh, source_.meshes[mesh].generation)) return true;
    if (mesh < scene_.meshes.size()) leaving_.push_back(scene_.meshes[mesh].geometry);
    if (!source_.meshes[mesh].geometry) return true;
    scene_.meshes.expect(source_, mesh);
    bvh_.expect(mesh);
    withheld_.meshes.add(mesh);
    return false;
  });
  bool blocked = false;
  withheld_.meshes.keepIf([&](uint32_t mesh) {
    blocked = blocked || budget.spent() || !scene_.meshes.stream(commands, mesh, budget) ||
              !bvh_.stream(commands, mesh, budget);
    if (blocked) return true;
    budget.spend(kMeshCostBytes);
    scene_.batches.invalidate();
    return false;
  });
}

void Streamer::streamInstances(ChangeLog& log, UploadBudget& budget) {
  const auto lacksParts = [&](const InstanceRecord& record) {
    return !hasMesh(record.mesh) || !hasMaterial(record.material) ||
           (record.effect && !hasEffect(*record.effect->program));
  };
  const auto isNew = [&](uint32_t i) {
    return source_.instances[i].mesh != kNone && !instances_.knows(i, source_.instances[i].generation);
  };
  const bool many = std::ranges::count_if(log.instances.indices(), isNew) > kFewInstances;
  for (const uint32_t i : log.instances.indices()) {
    const InstanceRecord& record = source_.instances[i];
    const bool queues = instances_.note(i, record.generation) && many;
    if (record.mesh != kNone && (queues || lacksParts(record))) withheld_.instances.add(i);
  }
  int admitted = 0;
  withheld_.instances.keepIf([&](uint32_t i) {
    if (const InstanceRecord& record = source_.instances[i]; record.mesh != kNone) {
      if ((budget.spent() && admitted >= kMinAdmitted) || lacksParts(record)) return true;
      budget.spend(kInstanceCostBytes);
      ++admitted;
    }
    log.instances.add(i);
    return false;
  });
}

void Streamer::update(gpu::Commands& commands, ChangeLog& log, float budgetMb, Statistics& statistics) {
  gpu::Device& device = commands.device();
  for (std::shared_ptr<const MeshGeometry>& geometry : leaving_) device.discard(std::move(geometry));
  leaving_.clear();
  for (const uint32_t i : log.textures.indices()) textures_.note(i, source_.textures[i].generation);
  if (budgetMb == 0) return admitAll(log);

  const auto bytes = static_cast<uint64_t>(std::ceil(double{budgetMb} * (1 << 20)));
  UploadBudget budget(bytes);
  streamEffects(device);
  streamMaterials(commands, log, budget);
  streamMeshes(commands, log, budget);
  streamInstances(log, budget);
  statistics.meshesPending = static_cast<uint32_t>(withheld_.meshes.indices().size());
  statistics.materialsPending = static_cast<uint32_t>(withheld_.materials.indices().size());
  statistics.effectsPending = static_cast<uint32_t>(withheld_.effects.size());
  statistics.instancesPending = static_cast<uint32_t>(withheld_.instances.indices().size());
  statistics.uploadBudgetUse = static_cast<float>(bytes - budget.left()) / static_cast<float>(bytes);
}

bool Streamer::ready(const Handle& handle) const {
  const Target target = SceneAccess::resolve(handle);
  const SceneState& state = target.scene;
  const auto hasInstance = [&](uint32_t i) {
    const InstanceRecord& record = source_.instances[i];
    const uint32_t effect = state.effects.effectOf(i);
    return instances_.knows(i, record.generation) && !withheld_.instances.contains(i) && hasMesh(record.mesh) &&
           hasMaterial(record.material) && (effect == kNone || hasEffect(*source_.effects[effect]));
  };
  switch (SceneAccess::kindOf(handle)) {
    case HandleKind::kModel: {
      const LoadedModel& model = *state.models[target.index];
      return std::ranges::all_of(model.meshes, [&](const auto& entry) { return hasMesh(entry.second); }) &&
             std::ranges::all_of(model.materials, [&](uint32_t material) { return hasMaterial(material); });
    }
    case HandleKind::kPlacement:
      return std::ranges::all_of(state.placements[target.index].instances, [&](SlotRef instance) {
        return !state.instances.holds(instance) || hasInstance(instance.index);
      });
    case HandleKind::kInstance:
      return hasInstance(target.index);
    case HandleKind::kMesh:
      return hasMesh(target.index);
    case HandleKind::kMaterial:
      return hasMaterial(target.index);
    case HandleKind::kTexture:
      return hasTexture(target.index);
    case HandleKind::kEffect:
      return hasEffect(*source_.effects[target.index]);
    default:
      return true;
  }
}

}  // namespace sconce::render
