#include "render/permutations.hpp"

#include <algorithm>

#include "core/parallel_for.hpp"
#include "render/passes/ambient/ambient_pass.hpp"
#include "render/passes/deferred/deferred_pass.hpp"
#include "render/passes/fog/fog_pass.hpp"
#include "render/passes/gbuffer/gbuffer_pass.hpp"
#include "render/passes/gi/bounce_light.hpp"
#include "render/passes/hidden_models/hidden_models.hpp"
#include "render/passes/particles/particle_pass.hpp"
#include "render/passes/post/anti_aliaser.hpp"
#include "render/passes/transparency/transparency_pass.hpp"

namespace sconce::render {
namespace {

constexpr uint32_t kUsualFeatures = kFeatureSuns | kFeatureCrowds | kFeatureMaskedCasters;

/// The most general first.
constexpr std::array<uint32_t, 8> kGeneralPermutations{
    kUsualFeatures | kFeatureSources | kFeatureLayers | kFeatureTints | kFeaturePatterns,
    kUsualFeatures | kFeatureLayers,
    kUsualFeatures,
    kFeatureSuns | kFeatureTints | kFeaturePatterns,
    kFeatureSuns | kFeatureSources,
    kFeatureSuns | kFeatureCrowds,
    kFeatureSuns,
    0};

void addNew(std::vector<Shader>& shaders, const std::vector<Shader>& more) {
  for (const Shader& shader : more) {
    const auto same = [&](const Shader& other) { return !(shader < other) && !(other < shader); };
    if (std::ranges::none_of(shaders, same)) shaders.push_back(shader);
  }
}

}  // namespace

std::vector<Shader> specialisedShaders(uint32_t features, const Settings& settings) {
  std::vector<Shader> shaders;
  const auto add = [&](const std::vector<Shader>& more) { addNew(shaders, more); };
  if (settings.shadows) add(VirtualShadowMaps::shadersFor(features));
  if (settings.shadows && (features & kFeatureCrowds) != 0) add(ReachMaps::shadersFor(features));
  add(TransparencyPass::shadersFor(features, settings));
  if (usesGi(settings)) add(BounceLight::shadersFor(features));
  add(FogPass::shadersFor(features, settings));
  add(ParticlePass::shadersFor(features, settings));
  if ((features & kFeatureSources) != 0) add(SourceShader::shadersFor(features));
  add(DeferredPass::shadersFor(features, settings));
  if ((features & kFeatureCrowds) != 0) add(FaintLightSampler::shadersFor(features));
  add({AmbientPass::generalShader(features), HiddenModels::shaderFor(features)});
  return shaders;
}

std::vector<Shader> generalShaders(const Settings& settings, bool inCompute) {
  std::vector<Shader> shaders;
  for (const uint32_t permutation : kGeneralPermutations)
    addNew(shaders, specialisedShaders(permutation | (settings.shadows ? kFeatureShadows : 0), settings));
  addNew(shaders, GBufferPass::shadersFor(inCompute));
  addNew(shaders, AntiAliaser::shaders());
  for (const EmbeddedShader& shader : embeddedShaders()) {
    const std::string_view name = shader.name;
    const bool ofGi = name.find("gi/") != std::string_view::npos || name.find("/gather_") != std::string_view::npos;
    const bool rare = name.ends_with("/trace_paths.comp") || name.ends_with("/show_cells.comp");
    const bool wanted = !name.starts_with("passes/gbuffer/raster/") && !rare && (!ofGi || usesGi(settings));
    if (wanted && shader.name.ends_with(".comp") && std::ranges::count(shaders, shader.name, &Shader::name) == 0)
      shaders.push_back({shader.name, {}});
  }
  return shaders;
}

uint32_t generalPermutationOf(uint32_t features) {
  const auto serves = [&](uint32_t general) { return (features & ~(general | kFeatureShadows)) == 0; };
  return *std::find_if(kGeneralPermutations.rbegin(), kGeneralPermutations.rend(), serves) |
         (features & kFeatureShadows);
}

bool ExactPermutations::ready(uint32_t features, const Settings& settings, bool wait) {
  if (building_ && building_.done()) {
    building_ = {};
    built_.insert(buildingFor_);
  }
  const Key key(features, settings.shadows, settings.lighting, usesGi(settings));
  if (built_.contains(key)) return true;
  if (wait) {
    const std::vector<Shader> shaders = specialisedShaders(features, settings);
    parallelFor(shaders.size(), [&](std::size_t i) { pipelines_(shaders[i]); });
    built_.insert(key);
  } else if (!building_) {
    buildingFor_ = key;
    building_ = background_.start([this, shaders = specialisedShaders(features, settings)]() {
      for (const Shader& shader : shaders) pipelines_(shader);
    });
  }
  return wait;
}

}  // namespace sconce::render
