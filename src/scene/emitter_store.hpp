#pragma once

#include <span>

#include "scene/emission.hpp"
#include "scene/pool.hpp"

namespace sconce {

class SceneState;

struct EmitterState {
  Emission emission;
  std::uint32_t node = kNone, texture = kNone;
};

class EmitterStore : public Pool<EmitterState> {
 public:
  explicit EmitterStore(SceneState& scene) : scene_(scene) {}

  std::uint32_t create(std::uint32_t node, EmitterDesc desc);
  void destroy(std::uint32_t emitter);
  void setDesc(std::uint32_t emitter, EmitterDesc desc);
  void setTexture(std::uint32_t emitter, std::uint32_t texture);
  void setParticles(std::uint32_t emitter, std::span<const Particle> particles);
  void burst(std::uint32_t emitter, std::uint32_t count);

  /// Bring the records up to the scene's time.
  void emit(std::uint32_t emitter);
  void emitAll();
  /// Call before the time advances, so that a new emitter starts from where it has been put by then.
  void placeNew();

 private:
  SceneState& scene_;
  std::vector<SlotRef> new_;
  std::uint64_t created_ = 0;
};

}  // namespace sconce
