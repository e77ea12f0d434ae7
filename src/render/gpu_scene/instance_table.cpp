#include "render/gpu_scene/instance_table.hpp"

#include <algorithm>

#include <glm/matrix.hpp>

namespace sconce::render {
namespace {

constexpr uint32_t kFlagBits = (1U << kInstanceMotionShift) - 1;
/// More new instances than this in one frame are taken for scenery. Fewer may be projectiles, which are about to move.
constexpr std::size_t kBulk = 32;

/// An effect can make any material transparent.
bool isTransparent(const DrawState& material, const InstanceRecord& record) {
  return material.transparent || (record.effect && record.effect->program->source.drawsForward);
}

}  // namespace

Shadowing InstanceTable::shadowingOf(const InstanceRecord& record) const {
  if (!record.drawn || !record.castsShadow) return Shadowing::kNone;
  const MeshGeometry& mesh = *meshes_[record.mesh].geometry;
  // What an effect makes of a transparent surface is known only where it is drawn.
  if (mesh.clusters.empty() || (record.effect && isTransparent(materials_.stateOf(record.material), record)))
    return Shadowing::kNone;
  return materials_.shadowingOf(record.material, !mesh.colors.empty() || record.tint != vec3(1));
}

uint32_t InstanceTable::flagsOf(const InstanceRecord& record) const {
  if (!record.drawn) return 0;
  const MeshGeometry& mesh = *meshes_[record.mesh].geometry;
  const DrawState& material = materials_.stateOf(record.material);
  const auto flag = [](bool set, uint32_t bit) { return set ? bit : 0; };
  const bool deformed = record.deformation != nullptr;
  const EffectSource* effect = record.effect ? &record.effect->program->source : nullptr;
  const bool reshaped = effect != nullptr && effect->changesShadow();
  const bool skinMirrors = mirroringOf(mesh, record.deformation.get()) == Mirroring::kWhole;
  return kInstanceDrawn | flag(shadowingOf(record) == Shadowing::kBlocks, kInstanceCaster) |
         flag((glm::determinant(glm::mat3(record.world)) < 0) != skinMirrors, kInstanceMirrored) |
         flag(mesh.solid && !material.masked && !reshaped, kInstanceSolid) | flag(reshaped, kInstanceEffectCaster) |
         flag(material.masked, kInstanceMasked) | flag(mesh.normals.empty(), kInstanceUnlit) |
         flag(deformed, kInstanceDeformed);
}

DrawState InstanceTable::stateOf(uint32_t index, const InstanceRecord& record, uint32_t flags) const {
  const MeshGeometry& mesh = *meshes_[record.mesh].geometry;
  DrawState state = materials_.stateOf(record.material);
  state.transparent = isTransparent(state, record);
  state.topology = mesh.topology;
  state.mirrored = (flags & kInstanceMirrored) != 0 && mesh.topology == Topology::kTriangles;
  if (mirroringOf(mesh, record.deformation.get()) == Mirroring::kPart) state.doubleSided = true;
  state.effect = effects_.useOf(index).effect;
  return state;
}

void InstanceTable::apply(uint32_t index, const InstanceRecord& record, uint32_t frame) {
  const Entry old = entries_[index];
  Entry entry{record.world,       record.bounds,
              record.generation,  kNone,
              flagsOf(record),    record.mesh,
              record.material,    record.deformation ? static_cast<uint32_t>(record.deformation->version) : 0,
              shadowingOf(record)};
  tintingCount_ += (entry.shadowing >= Shadowing::kTints ? 1 : 0) - (old.shadowing >= Shadowing::kTints ? 1 : 0);
  const Batches::Key oldKey = old.batch == kNone ? Batches::Key{} : batches_.keyOf(old.batch);
  const Batches::Key key{record.mesh, record.drawn ? stateOf(index, record, entry.flags) : DrawState{}};
  if (record.drawn && key == oldKey) {
    entry.batch = old.batch;
  } else {
    if (old.batch != kNone) batches_.leave(old.batch);
    if (record.drawn) entry.batch = batches_.join(key);
  }
  if ((old.flags & ~entry.flags & kInstanceDeformed) != 0) deformer_.forget(meshes_, index);

  if (old.generation == entry.generation) {
    uint32_t motion = old.flags >> kInstanceMotionShift;
    // A hidden instance's motion is logged too, as it may have been hidden for another view alone.
    const uint32_t formerValues = record.effect ? effects_.useOf(index).formerValues : kNone;
    if (old.world != entry.world || formerValues != kNone)
      motion = motions_.add(index, old.world, formerValues, motion, frame);
    entry.flags |= motion << kInstanceMotionShift;
  }
  entries_[index] = entry;
}

void InstanceTable::noteCast(uint32_t index, CastChange change, bool deferred) {
  if (const auto earlier = deferredCasts_.extract(index)) {
    const CastChange& first = earlier.mapped();
    change = {first.before, first.recast || change.recast, first.inBulk || change.inBulk};
  }
  if (deferred) {
    deferredCasts_[index] = change;
    return;
  }
  const Entry &old = change.before, &entry = entries_[index];
  const bool castsAsBefore = !change.recast && old.generation == entry.generation && old.world == entry.world &&
                             old.pose == entry.pose && old.bounds == entry.bounds &&
                             ((old.flags ^ entry.flags) & kFlagBits) == 0 && old.mesh == entry.mesh &&
                             (old.material == entry.material || (entry.flags & kInstanceMasked) == 0);
  const auto shadowBounds = [](const Entry& e) { return (e.flags & kInstanceCaster) != 0 ? e.bounds : Aabb{}; };
  if (!castsAsBefore) casters_.change(index, shadowBounds(old), shadowBounds(entry), change.inBulk);
}

GpuInstance InstanceTable::describe(gpu::Commands& commands, uint32_t index, const InstanceRecord& record,
                                    const ViewTurn& turn) {
  if (!record.drawn) return {};
  const Entry& entry = entries_[index];
  const EffectTable::Use use = effects_.useOf(index);
  const MeshPlace& mesh =
      record.deformation ? deformer_.pose(commands, meshes_, index, record, turn) : meshes_[record.mesh];
  return {glm::transpose(record.world),
          record.bounds.center(),
          entry.flags | (casters_.isDynamic(index) ? kInstanceDynamic : 0),
          record.bounds.halfSize(),
          entry.batch,
          mesh.vertices.first,
          mesh.firstAttributes(),
          record.material,
          mesh.record,
          use.effect != nullptr ? use.effect->number : 0,
          use.firstValue,
          record.showsALight,
          mesh.geometry->tangentUvSet,
          record.tint,
          record.layers};
}

bool InstanceTable::uncovers(const SceneData& scene, const ChangedSet& changed) const {
  constexpr float kSmallArea = 1;  // Square metres.
  return std::ranges::any_of(changed.indices(), [&](uint32_t index) {
    if (index >= entries_.size() || entries_[index].batch == kNone) return false;
    const Entry& old = entries_[index];
    const vec3 size = old.bounds.max - old.bounds.min;
    const float area = std::max({size.x * size.y, size.y * size.z, size.z * size.x});
    if ((old.flags & kInstanceDeformed) != 0 || area < kSmallArea) return false;
    const InstanceRecord& record = scene.instances[index];
    return !record.drawn || record.generation != old.generation || (old.flags & kFlagBits) != flagsOf(record) ||
           glm::distance(old.bounds.min, record.bounds.min) > kGradualStep ||
           glm::distance(old.bounds.max, record.bounds.max) > kGradualStep;
  });
}

uint32_t InstanceTable::update(const Uploader& uploader, const SceneData& scene, ChangedSet& changed,
                               const ChangedSet& withheld, const ViewTurn& turn) {
  if (scene.instances.size() > kMaxInstances) {
    throw Error(ErrorCode::kOutOfMemory, "the scene has more than " + std::to_string(kMaxInstances) + " instances");
  }
  const InstanceRecord absent;
  const auto recordOf = [&](uint32_t index) -> const InstanceRecord& {
    return withheld.contains(index) ? absent : scene.instances[index];
  };
  entries_.resize(scene.instances.size());
  const ChangedSet& restated = materials_.restated();
  for (uint32_t index = 0; index < entries_.size() && !restated.indices().empty(); ++index) {
    if (scene.instances[index].drawn && restated.contains(scene.instances[index].material)) changed.add(index);
  }

  const bool timePassed = std::exchange(time_, scene.time) != scene.time;
  if (timePassed) effects_.forEachAnimatedCaster([&](uint32_t index) { changed.add(index); });

  if (!turn.defersShadows) {
    casters_.beginFrame(turn.step);
    for (const auto& [index, change] : deferredCasts_) changed.add(index);
  }
  motions_.forgetUpTo(turn.oldestSince);
  effects_.beginFrame(turn);
  const auto arrivals =
      std::ranges::count_if(changed.indices(), [&](uint32_t i) { return entries_[i].batch == kNone; });
  const bool inBulk = turn.frame == 1 || static_cast<std::size_t>(arrivals) > kBulk;
  for (const uint32_t index : changed.indices()) {
    const InstanceRecord& record = recordOf(index);
    const bool effectChanged = effects_.assign(uploader.commands, index, record.effect) ||
                               (timePassed && record.effect && record.effect->program->source.usesTime);
    const bool reshaped = effectChanged && (entries_[index].flags & kInstanceEffectCaster) != 0;
    const CastChange change{entries_[index], reshaped || materials_.recast().contains(record.material), inBulk};
    apply(index, record, turn.frame);
    noteCast(index, change, turn.defersShadows);
  }
  if (!turn.defersShadows) {
    for (const uint32_t index : casters_.settle()) changed.add(index);
  }
  gpu::Commands& commands = uploader.commands;
  for (const uint32_t index : changed.indices()) table_.set(index, describe(commands, index, recordOf(index), turn));
  motions_.upload(commands, turn.since);
  return table_.upload(uploader);
}

}  // namespace sconce::render
