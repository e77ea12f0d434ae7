#pragma once

#include <deque>
#include <map>
#include <set>

#include "gpu/buffer_pool.hpp"
#include "render/gpu_scene/textures/texture_table.hpp"
#include "render/gpu_scene/view_turn.hpp"

namespace sconce::render {

/// An effect of the scene, and the instances that have it.
struct GpuEffect {
  std::shared_ptr<const EffectProgram> program;
  uint32_t number = 0;  ///< Never 0, and never reused.
  std::set<uint32_t> instances;
};

/// The effects in use, and their parameters on the GPU. Each thing is held for as long as an instance needs it.
class EffectTable {
 public:
  /// What an instance has of an effect.
  struct Use {
    GpuEffect* effect = nullptr;
    uint32_t firstValue = 0;
    uint32_t formerValues = kNone;  ///< Those that the last `assign` replaced, if motion vectors need them.
  };

  explicit EffectTable(TextureTable& textures) : textures_(textures) {}

  /// Releases the former values that no view needs for motion vectors any more.
  void beginFrame(const ViewTurn& turn);
  /// `binding` may be null. Returns whether the instance had another before, or one of its textures has new texels.
  bool assign(gpu::Commands& commands, uint32_t instance, const std::shared_ptr<const EffectBinding>& binding);
  [[nodiscard]] Use useOf(uint32_t instance) const;

  /// Numbers the scene's new effects, and lets go of those that have gone. Returns whether any went.
  bool update(gpu::Commands& commands, const SceneData& scene, const std::set<const EffectProgram*>& withheld);
  /// Numbers it if it is new.
  GpuEffect& effectOf(const std::shared_ptr<const EffectProgram>& program);
  /// Adds the instances whose shadow an effect shapes with a texture that has new texels.
  void findRetexturedCasters(ChangedSet& instances) const;
  [[nodiscard]] const gpu::Buffer& values() const { return values_.buffer(); }
  /// Calls `visit` with each instance whose shadow changes as time passes.
  template <class Visit>
  void forEachAnimatedCaster(Visit visit) const {
    for (const auto& [program, effect] : effects_) {
      if (!program->source.usesTime || !program->source.changesShadow()) continue;
      for (const uint32_t instance : effect.instances) visit(instance);
    }
  }

  [[nodiscard]] const std::map<const EffectProgram*, GpuEffect>& effects() const { return effects_; }
  /// Whether the effect of that number is still there.
  [[nodiscard]] bool has(uint32_t number) const;

 private:
  struct Held {
    gpu::BufferPool::Range range;
    uint32_t users = 0;
  };
  struct Assignment {
    std::shared_ptr<const EffectBinding> binding;
    Use use;
  };
  [[nodiscard]] bool isRetextured(const EffectBinding& binding) const;
  uint32_t hold(gpu::Commands& commands, const EffectBinding& binding);
  void letGo(const EffectBinding& binding);
  glm::uvec4 holdValue(const EffectSource& source, const ParameterValue& value);

  TextureTable& textures_;
  std::map<const EffectProgram*, GpuEffect> effects_;
  std::map<uint32_t, Assignment> assignments_;
  std::map<const EffectBinding*, Held> bindings_;
  std::deque<std::pair<uint32_t, std::shared_ptr<const EffectBinding>>> former_;  // With the frame that replaced each.
  gpu::BufferPool values_{"effect parameters", sizeof(glm::uvec4)};
  uint32_t lastNumber_ = 0, frame_ = 0;
};

}  // namespace sconce::render
