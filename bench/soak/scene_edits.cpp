#include "scene_edits.hpp"

#include <iomanip>
#include <sstream>

namespace sconce::soak {
namespace {

const LoadOptions kQuietly{.log = [](LogLevel, std::string_view) {}};

MeshDesc clothGrid() {
  constexpr std::uint32_t kSide = 12;
  MeshDesc grid{.updatable = true};
  for (std::uint32_t row = 0; row < kSide; ++row) {
    for (std::uint32_t column = 0; column < kSide; ++column) {
      const Vec2 uv{static_cast<float>(column) / kSide, static_cast<float>(row) / kSide};
      grid.positions.push_back({uv.x, uv.y, 0});
      grid.uv0.push_back(uv);
      if (const std::uint32_t i = row * kSide + column; row > 0 && column > 0)
        grid.indices.insert(grid.indices.end(), {i - kSide - 1, i - kSide, i, i - kSide - 1, i, i - 1});
    }
  }
  return grid;
}

Image blankImage(Size size) { return {size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)}; }

template <class Kind>
void removeAll(std::vector<Kind>& things) {
  for (const Kind& thing : things) {
    if (thing.valid()) thing.remove();
  }
  things.clear();
}

}  // namespace

SceneEdits::SceneEdits(Scene& scene, Model level, std::vector<std::filesystem::path> models, Dice& dice)
    : scene_(scene),
      level_(std::move(level)),
      modelFiles_(std::move(models)),
      dice_(dice),
      clothDesc_(clothGrid()),
      cloth_(scene.addMesh(clothDesc_)),
      screen_(scene.addTexture(blankImage(kScreenSize))),
      screenMaterial_(scene.addMaterial({.emissive = {1, 1, 1}, .alphaMode = AlphaMode::kMask, .doubleSided = true})) {
  for (const TextureSlot slot : {TextureSlot::kBaseColor, TextureSlot::kEmissive})
    screenMaterial_.setTexture(slot, screen_);
}

void SceneEdits::step(Vec3 eye) {
  eye_ = eye;
  editModels();
  editLevel();
  if (dice_.oneIn(150)) editLook();
  editLights();
  editFog();
  editParticles();
  editDecals();
  editCloth();
  if (dice_.oneIn(4)) paintScreen();
}

void SceneEdits::tidy() {
  cancelLoad_.request_stop();
  loading_ = {};
  while (!models_.empty()) dice_.take(models_).unload();
  removeAll(lights_);
  removeAll(fogVolumes_);
  removeAll(emitters_);
  removeAll(decals_);
  removeAll(banners_);
  level_.setLook(levelsOwnLook_, kQuietly);
}

void SceneEdits::dropRendererState() {
  for (const Emitter& emitter : scene_.emitters()) {
    if (emitter.desc().motion.collides) emitter.remove();
  }
  paintScreen();
}

Transform SceneEdits::placeNearby() {
  const Vec3 position = eye_ + Vec3{dice_.between(-5, 5), dice_.between(-1.5F, 1), dice_.between(-5, 5)};
  return lookAt(position, position + Vec3{dice_.between(-1, 1), -0.5F, dice_.between(-1, 1)});
}

template <class Kind>
void SceneEdits::shuffle(std::vector<Kind>& things, std::size_t removalOdds) {
  // Some have gone with what they were attached to, or at the end of their life.
  const auto isGone = [](const Handle& handle) { return !handle.valid(); };
  std::erase_if(things, isGone);
  std::erase_if(placements_, isGone);
  if (things.empty()) return;
  if (dice_.oneIn(2)) dice_.pick(things).setPosition(placeNearby().position);
  if (dice_.oneIn(30)) dice_.pick(things).node().setVisible(!dice_.oneIn(3));
  if (dice_.oneIn(100) && !placements_.empty()) dice_.pick(things).attachInPlace(dice_.pick(placements_));
  if (dice_.oneIn(removalOdds)) dice_.take(things).remove();
}

void SceneEdits::editModels() {
  if (dice_.oneIn(200)) models_.push_back(scene_.load(dice_.pick(modelFiles_), kQuietly));
  if (!loading_.valid() && dice_.oneIn(100)) {
    LoadOptions options = kQuietly;
    options.cancel = (cancelLoad_ = {}).get_token();
    loading_ = std::async(std::launch::async, loadAsset, dice_.pick(modelFiles_), options);
  } else if (loading_.valid() && dice_.oneIn(80)) {
    cancelLoad_.request_stop();
    loading_ = {};
  } else if (loading_.valid() && dice_.oneIn(20)) {
    // The dice choose the frame, and not the loader's speed, so that a run can be repeated.
    models_.push_back(scene_.add(loading_.get()));
  }
  if (dice_.oneIn(80) && !models_.empty()) dice_.take(models_).unload();
  if (dice_.oneIn(40) && !models_.empty()) {
    const Model& model = dice_.pick(models_);
    const Placement& placed = placements_.emplace_back(model.place({placeNearby().position, {}, {0.3F, 0.3F, 0.3F}}));
    if (!model.clips().empty()) placed.animator().play(dice_.below(model.clips().size()));
    if (dice_.oneIn(4)) placed.setLayers(kOtherLayer);
  }
}

void SceneEdits::editLevel() {
  const Instance& instance = dice_.pick(levelInstances_);
  // Along all axes: where two modules overlap in one plane, either may show.
  instance.setPosition(instance.transform().position + dice_.within(0.01F));
  if (dice_.oneIn(5)) instance.setVisible(!dice_.oneIn(10));
  if (dice_.oneIn(20)) instance.setLayers(dice_.oneIn(10) ? kOtherLayer : kWorldLayer);
  if (dice_.oneIn(20)) instance.setTint(dice_.oneIn(2) ? dice_.color() : Color());
  if (dice_.oneIn(200)) {
    Surface surface = instance.material().surface();
    surface.transmission = dice_.oneIn(8) ? 1 : 0;
    surface.clearcoat = dice_.oneIn(8) ? 1 : 0;
    surface.roughness = dice_.oneOf({0.F, 0.3F, 0.8F, 0.8F});
    instance.material().setSurface(surface);
  }
}

void SceneEdits::editLook() {
  const Vec3 place = placeNearby().position;
  const Instance& instance = dice_.pick(levelInstances_);
  std::ostringstream look;
  look << R"({"format": 1, "materials": {"Soak": {"added": true, "emissive": [0, 1, 0]}}, "objects": {)"
       << std::quoted(instance.node().lookName()) << ": {"
       << dice_.oneOf({R"("hidden": true)", R"("material": "Soak")", R"("shadow_only": true)", R"("decal": true)"})
       << R"(}, "Soak": {"added": true, "position": [)" << place.x << ',' << place.y << ',' << place.z << "], "
       << dice_.oneOf({R"("light": "spot", "flicker": 0.5)", R"("shape": "disc")", R"("fog": "sphere")",
                       R"("particles": "fire")", R"("decal": "Soak")"})
       << "}}}";
  level_.setLook(look.str(), kQuietly);
}

void SceneEdits::editLights() {
  using enum LightType;
  shuffle(lights_, 10);
  if (!dice_.oneIn(10)) return;
  const LightType type = dice_.oneIn(40)  ? kDirectional
                         : dice_.oneIn(4) ? dice_.oneOf({kRectangle, kDisc, kTube, kSphere})
                                          : dice_.oneOf({kPoint, kSpot});
  const Light& light = lights_.emplace_back(scene_.addLight({.type = type,
                                                             .transform = placeNearby(),
                                                             .color = dice_.color(),
                                                             .intensity = 2,
                                                             .range = dice_.oneIn(8) ? 0 : dice_.between(1, 9),
                                                             .sourceRadius = dice_.oneIn(8) ? 0.05F : 0,
                                                             .size = {dice_.between(0.1F, 1), 0.1F}}));
  if ((type == kPoint || type == kSpot) && dice_.oneIn(5)) light.setPattern(screen_);
  if (dice_.oneIn(5)) light.setFlicker({.depth = 0.5F});
  if (dice_.oneIn(10)) light.setLayers(kOtherLayer);
}

void SceneEdits::editFog() {
  shuffle(fogVolumes_, 80);
  if (!dice_.oneIn(100)) return;
  const Fog fog{.shape = dice_.oneOf({FogShape::kBox, FogShape::kSphere}),
                .density = dice_.between(0, 2),
                .noise = dice_.between(0, 1),
                .drift = dice_.within(1)};
  fogVolumes_.push_back(scene_.addFogVolume(fog, placeNearby()));
}

void SceneEdits::editParticles() {
  using enum EmitterPreset;
  shuffle(emitters_, 50);
  if (dice_.oneIn(60)) {
    EmitterDesc desc = emitterPreset(dice_.oneOf({kFire, kSmoke, kSparks, kDust}));
    if (dice_.oneIn(5)) desc.look.form = ParticleForm::kRibbon;
    emitters_.push_back(scene_.addEmitter(desc, placeNearby()));
  }
  if (emitters_.empty()) return;
  const Emitter& emitter = dice_.pick(emitters_);
  if (dice_.oneIn(30)) emitter.burst(dice_.oneOf({1U, 100U, 3000U}));
  if (dice_.oneIn(100)) emitter.setTexture(dice_.oneIn(2) ? screen_ : Texture());
  if (dice_.oneIn(30)) emitter.setParticles(std::vector(dice_.below(50), Particle{placeNearby().position}));
}

void SceneEdits::editDecals() {
  shuffle(decals_, 20);
  if (!dice_.oneIn(8)) return;
  const Material material = dice_.oneIn(2) ? screenMaterial_ : dice_.pick(levelInstances_).material();
  decals_.push_back(scene_.addDecal(material, placeNearby(),
                                    {.order = static_cast<int>(dice_.below(3)), .lifetime = dice_.between(0.1F, 10)}));
}

void SceneEdits::editCloth() {
  shuffle(banners_, 80);
  if (dice_.oneIn(100)) banners_.push_back(scene_.addInstance(cloth_, screenMaterial_, placeNearby()));
  if (!dice_.oneIn(2)) return;
  for (Vec3& position : clothDesc_.positions) position.z = dice_.between(-0.05F, 0.05F);
  cloth_.update(clothDesc_.positions);
}

void SceneEdits::paintScreen() {
  Image image = blankImage(kScreenSize);
  for (std::uint8_t& value : image.rgba) value = static_cast<std::uint8_t>(dice_.below(256));
  screen_.update(image);
}

}  // namespace sconce::soak
