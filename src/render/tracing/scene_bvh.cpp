#include "render/tracing/scene_bvh.hpp"

#include <algorithm>

#include <glm/matrix.hpp>

#include "scene/pool.hpp"

namespace sconce::render {
namespace {

/// The longest of the cross products of two columns.
glm::dvec3 normalOf(const glm::dmat3& m) {
  return std::max({glm::cross(m[0], m[1]), glm::cross(m[1], m[2]), glm::cross(m[2], m[0])},
                  [](const glm::dvec3& a, const glm::dvec3& b) { return glm::dot(a, a) < glm::dot(b, b); });
}

/// An instance that is scaled flat is given a thickness of a millionth, so that rays can go to its mesh.
mat3x4 toMeshOf(const Affine& world) {
  constexpr double kThinnest = 1e-6;
  glm::dmat3 linear{glm::mat3(world)};
  const glm::dvec3 normal = normalOf(linear);
  const double area = glm::length(normal), thickness = kThinnest * std::sqrt(area);
  if (std::abs(glm::determinant(linear)) < 0.5 * thickness * area) {
    linear += glm::outerProduct(normal * (2 * thickness / area), glm::normalize(normalOf(glm::transpose(linear))));
  }
  const glm::mat3 rows(glm::transpose(glm::inverse(linear)));
  return {vec4(rows[0], world[3].x), vec4(rows[1], world[3].y), vec4(rows[2], world[3].z)};
}

/// Only the rasteriser knows the shape that an effect gives a shadow.
bool blocksShadowRays(uint32_t flags) { return (flags & (kInstanceCaster | kInstanceEffectCaster)) == kInstanceCaster; }

}  // namespace

const InstanceForest& SceneBvh::forestOf(uint32_t instance) const {
  const InstanceTable& instances = scene_.instances;
  if (instances.shadowingOf(instance) >= Shadowing::kTints) return tinting_;
  if (!blocksShadowRays(instances.flagsOf(instance))) return shadowless_;
  return instances.casters().isDynamic(instance) ? dynamic_ : static_;
}

BvhInstance SceneBvh::describe(uint32_t instance) const {
  const InstanceRecord& record = scene_.source.instances[instance];
  const InstanceTable& instances = scene_.instances;
  const uint32_t flags = instances.flagsOf(instance);
  const DrawState& state = scene_.batches.keyOf(instances.batchOf(instance)).state;
  const Shadowing shadowing = instances.shadowingOf(instance);
  uint32_t kinds = (state.transparent && shadowing != Shadowing::kBlocks ? kHitTransparent : kHitOpaque) |
                   (state.doubleSided ? kHitDoubleSided : 0) | (shadowing >= Shadowing::kTints ? kHitTint : 0) |
                   (shadowing == Shadowing::kTintsAsABulb || record.showsALight ? kHitBulb : 0);
  if (blocksShadowRays(flags)) kinds |= instances.casters().isDynamic(instance) ? kHitDynamicCaster : kHitStaticCaster;
  if ((flags & kInstanceMasked) != 0) kinds |= kHitMasked;
  if (record.layers != kWorldLayer) kinds |= kHitLayered;
  const bool wall = (kinds & kHitCasters) != 0 && state.clustered() && !state.masked && !record.deformation;
  if (wall) kinds |= kHitWall | (scene_.meshes[record.mesh].geometry->simplified() ? kHitSimplified : 0);
  const PosedTree tree = record.deformation
                             ? posed_.at(instance)
                             : PosedTree{meshes_[record.mesh], scene_.meshes[record.mesh].vertices.first};
  return {instance, kinds, tree.range.first, tree.firstVertex, toMeshOf(record.world)};
}

void SceneBvh::pose(gpu::Commands& commands, uint32_t instance) {
  const uint32_t mesh = scene_.source.instances[instance].mesh;
  const Bvh& tree = scene_.meshes[mesh].geometry->bvh;
  PosedTree& posed = posed_[instance];
  if (posed.range.count != tree.words.size()) {
    pool_.release(posed.range);
    posed.range = pool_.allocate(commands, tree.words.size());
  }
  posed.firstVertex = scene_.instances.posedVerticesOf(instance);

  const std::size_t levels = tree.levelEnds.size();
  partsByHeight_.resize(std::max(partsByHeight_.size(), levels));
  const uint32_t source = meshes_[mesh].first, list = 4 * (source + posed.range.count);
  for (std::size_t level = 0; level < levels; ++level) {
    const uint32_t end = tree.levelEnds[level];
    for (uint32_t node = level > 0 ? tree.levelEnds[level - 1] : 0; node < end; node += kRefitPartNodes) {
      partsByHeight_[levels - 1 - level].push_back(
          {source, posed.range.first, posed.firstVertex, list + node, std::min(end - node, kRefitPartNodes)});
    }
  }
}

void SceneBvh::refitPosed(const Uploader& uploader) {
  for (std::vector<RefitPart>& parts : partsByHeight_) {
    uploader.dispatchParts<RefitPart>("tracing/refit.comp", {scene_, *this}, kBindingRefitParts, parts);
    parts.clear();
  }
}

void SceneBvh::expect(uint32_t mesh) { pool_.release(recordAt(meshes_, mesh)); }

bool SceneBvh::stream(gpu::Commands& commands, uint32_t mesh, UploadBudget& budget) {
  const Bvh& tree = scene_.meshes[mesh].geometry->bvh;
  return tree.words.empty() || pool_.streamMesh(commands, tree, meshes_[mesh], budget);
}

void SceneBvh::update(const Uploader& uploader, const ChangeLog& log) {
  gpu::Commands& commands = uploader.commands;
  commands.pass("bvh");
  const SceneData& source = scene_.source;
  meshes_.resize(source.meshes.size());
  for (const uint32_t mesh : log.meshes.indices()) pool_.release(meshes_[mesh]);
  std::size_t words = 0;
  for (const uint32_t mesh : log.meshes.indices()) {
    if (const auto& geometry = scene_.meshes[mesh].geometry) words += geometry->bvh.words.size();
  }
  pool_.reserve(commands, words);
  for (const uint32_t mesh : log.meshes.indices()) {
    const MeshGeometry* geometry = scene_.meshes[mesh].geometry.get();
    if (geometry != nullptr && !geometry->bvh.words.empty()) meshes_[mesh] = pool_.addMesh(commands, geometry->bvh);
  }

  const std::array forests{&static_, &dynamic_, &tinting_, &shadowless_};
  for (const uint32_t instance : log.instances.indices()) {
    const InstanceRecord& record = source.instances[instance];
    const bool traced = scene_.instances.batchOf(instance) != kNone && meshes_[record.mesh].count > 0;
    const InstanceForest* const own = traced ? &forestOf(instance) : nullptr;
    for (InstanceForest* forest : forests) {
      if (forest == own) {
        forest->set(instance);
      } else {
        forest->erase(instance);
      }
    }
    if (traced && record.deformation) {
      pose(commands, instance);
    } else if (auto old = posed_.extract(instance)) {
      pool_.release(old.mapped().range);
    }
  }
  for (InstanceForest* forest : forests)
    forest->commit(commands, pool_, [this](uint32_t instance) { return describe(instance); });
  pool_.upload(uploader);
  refitPosed(uploader);
}

}  // namespace sconce::render
