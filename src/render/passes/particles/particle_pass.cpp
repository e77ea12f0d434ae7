#include "render/passes/particles/particle_pass.hpp"

#include <algorithm>
#include <cstddef>

#include "render/passes/particles/wisp_noise.hpp"

namespace sconce::render {
namespace {

Shader collideShader(uint32_t features) {
  return {"passes/particles/collide.comp", {features & kFeatureMaskedCasters}};
}
Shader gatherProbesShader(uint32_t features) {
  return {"passes/particles/gather_probes.comp", {features & kFeatureMaskedCasters}};
}
Shader lightProbesShader(uint32_t features) {
  return {"passes/particles/light_probes.comp",
          {IrradianceCache::featuresOfHits(features) | (features & kFeatureCrowds)}};
}
Shader composeSpritesShader(bool fogged) {
  return {fogged ? "passes/particles/compose_sprites.comp FOGGED=1" : "passes/particles/compose_sprites.comp FOGGED=0",
          {0, VK_TRUE}};
}
Shader splatShader(bool fogged) {
  return {fogged ? "passes/particles/splat_sparks.comp FOGGED=1" : "passes/particles/splat_sparks.comp FOGGED=0",
          {0, VK_TRUE}};
}

}  // namespace

std::vector<Shader> ParticlePass::shadersFor(uint32_t features, const Settings& settings) {
  std::vector shaders{lightProbesShader(features), collideShader(features), composeSpritesShader(false),
                      composeSpritesShader(true),  splatShader(false),      splatShader(true)};
  if (usesGi(settings)) shaders.push_back(gatherProbesShader(features));
  return shaders;
}

void ParticlePass::allocate(const FrameContext& frame) {
  gpu::Commands& commands = frame.commands;
  if (!work_) {
    gpu::Device& device = commands.device();
    work_ = {device, sizeof(SpriteWork), "the sprites' counters"};
    probeOwners_ = {device, sizeof(uint32_t) * kMaxProbes, "the sprites of probes"};
    probes_ = {device, sizeof(vec4) * kMaxProbes, "the light of sprites"};
    wisps_ = makeWispNoise(device);
  }
  const uint32_t most = list_.firstSpark() + std::min(list_.count() - list_.firstSpark(), kMaxLargeSparks);
  looseSprites_.reserve(commands, sizeof(Sprite) * most);
  sprites_.reserve(commands, sizeof(Sprite) * most);
  keys_.reserve(commands, sizeof(uvec2) * most);
  masks_.clear(frame, most);
  commands.fill(work_, 0);
}

void ParticlePass::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingSpriteWork, work_},
                {kBindingSprites, sprites_.buffer()},
                {kBindingProbeOwners, probeOwners_},
                {kBindingProbes, probes_}});
}

gpu::IndirectGroups ParticlePass::probeGroups() const { return {work_, offsetof(SpriteWork, probeGroups)}; }

void ParticlePass::place(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh,
                         const GBuffer& gbuffer) {
  list_.update(frame, scene);
  if (!any()) return;
  allocate(frame);
  const ParticlePush push{0, list_.count(), list_.batchCount(), static_cast<uint32_t>(frame.settings.culling)};
  const gpu::Groups particles = groupsFor(list_.count(), kParticleGroupSize);
  if (list_.anyCollide()) {
    frame.commands.pass("particle collisions");
    frame.dispatch(collideShader(frame.features), particles, {scene, bvh, list_}, push);
    frame.commands.pass("particles");
  }
  const gpu::Bindings bindings{
      *this, masks_, {kBindingLooseSprites, looseSprites_.buffer()}, {kBindingSpriteKeys, keys_.buffer()}};
  const gpu::IndirectGroups sprites{work_, offsetof(SpriteWork, spriteGroups)};
  frame.dispatch("passes/particles/make_sprites.comp", particles, {bindings, list_, gbuffer}, push);
  frame.dispatch("passes/particles/sum_buckets.comp", gpu::Groups{}, bindings);
  frame.dispatch("passes/particles/fill_buckets.comp", sprites, bindings);
  frame.dispatch("passes/particles/rank_sprites.comp", sprites, bindings, SpritePush{masks_.words()});
}

void ParticlePass::gather(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache,
                          const GBuffer& gbuffer) {
  if (!list_.anyLit()) return;
  frame.commands.pass("particle bounce light");
  frame.dispatch(gatherProbesShader(frame.features), probeGroups(), {*this, lit, cache, gbuffer});
}

void ParticlePass::compose(const FrameContext& frame, const LitScene& lit, const ReachMaps& reachMaps,
                           const GBuffer& gbuffer, const std::optional<LitFog>& fog, const FragmentLists& fragments,
                           const TransparencySummary& summary, const gpu::Image& radiance) {
  if (!any()) return;
  gpu::Commands& commands = frame.commands;
  commands.pass("particle light");
  const SpritePush push{masks_.words(), fragments.written, usesGi(frame.settings) && list_.anyLit(),
                        fog ? fog->push.shift : 0};
  frame.dispatch(lightProbesShader(frame.features), probeGroups(), {*this, lit, reachMaps, gbuffer}, push);
  commands.pass("sprites");
  gpu::Bindings bindings{*this,
                         masks_,
                         lit.scene,
                         gbuffer,
                         fragments,
                         summary,
                         {kBindingRadiance, radiance},
                         {kBindingWisps, wisps_.uploaded(commands), commands.device().linearSampler()}};
  if (fog) fog->bindTo(bindings);
  frame.dispatchInSlices(composeSpritesShader(fog.has_value()), frame.tiles(), bindings, push);
}

std::optional<SparkLight> ParticlePass::splatSparks(const FrameContext& frame, const GpuScene& scene,
                                                    const GBuffer& gbuffer, const std::optional<LitFog>& fog,
                                                    const TransparencySummary& summary) {
  // A word then holds 32,768 of the brightest on one pixel.
  constexpr float kStepsOfBrightest = 1 << 17, kDimmest = 1e-20F;
  if (list_.brightestSpark() < kDimmest) return std::nullopt;
  frame.commands.pass("sparks");
  const gpu::Buffer& sums = sparks_.reserve(frame.commands, sizeof(uvec3) * squareCount(frame.data.pictureSize, 1));
  const ParticlePush push{list_.firstSpark(), list_.count(), list_.batchCount(), 0,
                          kStepsOfBrightest / list_.brightestSpark()};
  gpu::Bindings bindings{scene, list_, gbuffer, summary, {kBindingSparks, sums}};
  if (fog) fog->medium.bindTo(bindings);
  frame.dispatch(splatShader(fog.has_value()), groupsFor(push.endThread - push.firstThread, kParticleGroupSize),
                 bindings, push);
  return SparkLight{sums, 1 / push.stepsPerNit};
}

}  // namespace sconce::render
