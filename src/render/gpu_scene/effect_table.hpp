#pragma once

#include <map>
#include <set>

#include "gpu/growing_buffer.hpp"
#include "render/geometry/surface_pipelines.hpp"
#include "scene/scene_data.hpp"

namespace sconce::render {

/// An effect that instances use, with its pipelines.
struct GpuEffect {
  GpuEffect(gpu::Device& device, std::shared_ptr<const EffectProgram> compiled, uint32_t id);

  std::shared_ptr<const EffectProgram> program;
  uint32_t number;  ///< Never 0, and never reused.
  SurfacePipelines surfaces;
  gpu::Pipeline shadow, forward;  ///< Each is empty if the effect has no such stage.
  std::set<uint32_t> instances;
};

/// The effects in use, and their parameters on the GPU. Each thing is held for as long as an instance needs it.
class EffectTable {
 public:
  /// What an instance has of an effect.
  struct Use {
    GpuEffect* effect = nullptr;
    uint32_t firstValue = 0;
  };

  /// `binding` may be null. Returns whether the instance had another before.
  bool assign(gpu::Commands& commands, uint32_t instance, const std::shared_ptr<const EffectBinding>& binding);
  [[nodiscard]] Use useOf(uint32_t instance) const;

  /// Builds the scene's new effects, lets go of those that have gone, and binds the slots. Returns whether any went.
  bool update(gpu::Commands& commands, const SceneData& scene);
  /// Calls `visit` with each instance whose shadow changes as time passes.
  template <class Visit>
  void forEachAnimatedCaster(Visit visit) const {
    for (const auto& [program, effect] : effects_) {
      if (!program->source.usesTime || !effect.shadow) continue;
      for (const uint32_t instance : effect.instances) visit(instance);
    }
  }

  [[nodiscard]] const std::map<const EffectProgram*, GpuEffect>& effects() const { return effects_; }

 private:
  struct Held {
    gpu::BufferPool::Range range;
    uint32_t users = 0;
  };
  struct Assignment {
    std::shared_ptr<const EffectBinding> binding;
    Use use;
  };
  GpuEffect& effectOf(gpu::Device& device, const std::shared_ptr<const EffectProgram>& program);
  uint32_t hold(gpu::Commands& commands, const EffectBinding& binding);
  void letGo(const EffectBinding& binding);
  glm::uvec4 holdValue(gpu::Commands& commands, const ParameterValue& value);

  std::map<const EffectProgram*, GpuEffect> effects_;
  std::map<uint32_t, Assignment> assignments_;
  std::map<const EffectBinding*, Held> bindings_;
  std::map<const Image*, Held> images_;
  gpu::BufferPool values_{"effect parameters", sizeof(glm::uvec4)}, texels_{"effect textures", 4};
  uint32_t lastNumber_ = 0;
};

}  // namespace sconce::render
