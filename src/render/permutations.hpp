#pragma once

#include <set>

#include "core/background.hpp"
#include "render/common/frame_context.hpp"

namespace sconce::render {

/// The compute shaders that are specialised for these kFeature bits. The slowest to compile come first.
std::vector<Shader> specialisedShaders(uint32_t features, const Settings& settings);
/// All compute shaders that frames with these settings need, in the few general permutations.
std::vector<Shader> generalShaders(const Settings& settings, bool inCompute);
/// The smallest of those permutations that has these features.
uint32_t generalPermutationOf(uint32_t features);

/// Builds the shaders for just the features that a scene has, so that one feature does not cost the registers of all
/// the others. A general permutation serves until they are ready, so no change causes a hitch.
class ExactPermutations {
 public:
  ExactPermutations(Pipelines& pipelines, JobCallback jobs) : pipelines_(pipelines), background_(std::move(jobs)) {}

  /// Whether they are ready. If not they are started, or with `wait` built at once.
  bool ready(uint32_t features, const Settings& settings, bool wait);

 private:
  using Key = std::tuple<uint32_t, bool, Lighting, bool>;

  Pipelines& pipelines_;
  Background background_;  // Its own, so that streaming does not wait behind a compiler.
  std::set<Key> built_;
  Key buildingFor_;
  Task building_;
};

}  // namespace sconce::render
