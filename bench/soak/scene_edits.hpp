#pragma once

#include <future>

#include <sconce/sconce.hpp>

#include "dice.hpp"

namespace sconce::soak {

/// Adds, changes and removes every kind of thing that a scene can hold, near the camera.
class SceneEdits {
 public:
  static constexpr Size kScreenSize{32, 32};
  static constexpr LayerMask kOtherLayer = 2;

  SceneEdits(Scene& scene, Model level, std::vector<std::filesystem::path> models, Dice& dice);

  /// One frame's edits.
  void step(Vec3 eye);
  /// Removes all that `step` has added. Edits of the level's own instances and materials stay.
  void tidy();
  /// Takes away what lives in one renderer alone, and so would differ in a new one: the particles that have collided,
  /// and a view's picture in the screen.
  void dropRendererState();

  /// A texture that changes, which materials, patterns and particles show.
  [[nodiscard]] const Texture& screen() const { return screen_; }

 private:
  Transform placeNearby();
  /// Now and then removes one, moves one, hides one, or attaches one to a placed model.
  template <class Kind>
  void shuffle(std::vector<Kind>& things, std::size_t removalOdds);

  void editModels();
  void editLevel();
  void editLook();
  void editLights();
  void editFog();
  void editParticles();
  void editDecals();
  void editCloth();
  void paintScreen();

  Scene& scene_;
  Model level_;
  std::vector<std::filesystem::path> modelFiles_;
  Dice& dice_;
  Vec3 eye_;

  std::string levelsOwnLook_ = level_.look();
  std::vector<Instance> levelInstances_ = scene_.instances();
  MeshDesc clothDesc_;
  Mesh cloth_;
  Texture screen_;
  Material screenMaterial_;

  std::stop_source cancelLoad_;
  std::future<Asset> loading_;
  std::vector<Model> models_;
  std::vector<Placement> placements_;
  std::vector<Light> lights_;
  std::vector<FogVolume> fogVolumes_;
  std::vector<Emitter> emitters_;
  std::vector<Decal> decals_;
  std::vector<Instance> banners_;
};

}  // namespace sconce::soak
