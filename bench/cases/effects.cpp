// Times a level at 1920x1080 with default settings, alone and then with each of the loads below.

#include <cmath>
#include <random>

#include "time_clip.hpp"

namespace {

using namespace sconce;

constexpr const char* kUsage =
    R"(usage: sconce-effects LEVEL FOLDER LOAD...      saves each load's last picture in the folder
  sparks    a million bouncing sparks before the camera, which stands still
  smoke     50 billboards of lit smoke, each over the whole view
  cards     the same, as a blended mesh
  decals    10,000 decals with colour and normal maps, on what the camera passes
)";

struct Bench {
  Scene& scene;
  Renderer& renderer;
  Animator animator;
  Camera camera;
  std::filesystem::path folder;

  /// Returns that place in the world. The camera's -Z is ahead.
  [[nodiscard]] Vec3 ahead(float metres) const {
    const std::array<float, 16> m = camera.worldMatrix().elements;
    return Vec3{m[12], m[13], m[14]} - Vec3{m[8], m[9], m[10]} * metres;
  }

  void time(
      const std::string& name, bool moves, int frames = 600, const std::function<void()>& change = [] {}) const {
    animator.play(std::size_t{0}, {.speed = moves ? 1.F : 0.F});
    std::printf("%s on ", name.c_str());
    View view = timeClip(scene, renderer, camera, frames, change);
    const Statistics& last = view.statistics();
    std::printf("  at the end: %u particles drawn and %u dropped, with a coarseness of %u; %u decals drawn\n",
                last.particlesDrawn, last.particlesDropped, last.particleCoarseness, last.decalsDrawn);
    saveImage(view.picture(), folder / (name + ".png"));
  }
};

void timeSparks(const Bench& bench) {
  bench.time("still", false, 200);
  EmitterDesc desc = emitterPreset(EmitterPreset::kSparks);
  desc.rate = 1e6F / desc.motion.lifetime;
  desc.motion.shape = EmitterShape::kBox;
  desc.motion.extent = {0.5F, 0.1F, 0.5F};
  desc.motion.speed = 2.5F;
  for (ParticleKey& key : desc.look.keys) key.alpha *= 0.002F;
  const Emitter emitter = bench.scene.addEmitter(desc, {.position = bench.ahead(4) - Vec3{0, 0.4F, 0}});
  bench.time("sparks", false, 300);
  emitter.remove();
}

constexpr int kSmokeLayers = 50;
float metresToLayer(int layer) { return 0.5F + 0.02F * static_cast<float>(layer); }

void timeSmoke(const Bench& bench) {
  const Emitter emitter = bench.scene.addEmitter(EmitterDesc{.look = emitterPreset(EmitterPreset::kSmoke).look});
  std::vector<Particle> puffs(kSmokeLayers);
  bench.time("smoke", true, 600, [&] {
    for (int i = 0; i < kSmokeLayers; ++i)
      puffs[i] = {.position = bench.ahead(metresToLayer(i)),
                  .size = 5 * metresToLayer(i),
                  .angle = static_cast<float>(i),
                  .alpha = 0.03F};
    emitter.setParticles(puffs);
  });
  emitter.remove();
}

void timeCards(const Bench& bench) {
  MeshDesc cards;
  for (int i = 0; i < kSmokeLayers; ++i) {
    const float z = -metresToLayer(i);
    cards.positions.insert(cards.positions.end(), {{4 * z, 2 * z, z}, {-4 * z, 2 * z, z}, {0, -4 * z, z}});
  }
  const Instance smoke = bench.scene.addInstance(
      bench.scene.addMesh(cards),
      bench.scene.addMaterial({.alpha = 0.03F, .roughness = 1, .alphaMode = AlphaMode::kBlend}));
  smoke.setCastsShadow(false);
  smoke.attachTo(bench.camera);
  bench.time("cards", true, 20);
  smoke.remove();
}

Material scorchMark(Scene& scene) {
  constexpr int kSide = 64;
  Image color{{kSide, kSide}, {}}, normal = color;
  for (int y = -kSide / 2; y < kSide / 2; ++y) {
    for (int x = -kSide / 2; x < kSide / 2; ++x) {
      color.rgba.insert(color.rgba.end(),
                        {40, 30, 25, static_cast<std::uint8_t>(std::clamp(500 - 16 * std::hypot(x, y), 0.0, 255.0))});
      normal.rgba.insert(normal.rgba.end(),
                         {static_cast<std::uint8_t>(128 - 2 * x), static_cast<std::uint8_t>(128 + 2 * y), 230, 255});
    }
  }
  Material material = scene.addMaterial({.alphaMode = AlphaMode::kBlend});
  material.setTexture(TextureSlot::kBaseColor, scene.addTexture(color));
  material.setTexture(TextureSlot::kNormal, scene.addTexture(normal));
  return material;
}

void timeDecals(const Bench& bench) {
  constexpr int kPlaces = 100, kDecalsAtEach = 100;
  Scene& scene = bench.scene;
  const Material material = scorchMark(scene);
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  bench.animator.play(std::size_t{0});
  for (int place = 0; place < kPlaces; ++place, scene.advance(10.0 / kPlaces)) {
    for (int placed = 0, tries = 0; placed < kDecalsAtEach && tries < 100 * kDecalsAtEach; ++tries) {
      const std::optional<RayHit> hit =
          scene.raycast({bench.ahead(0), {normal(random), normal(random), normal(random)}});
      if (!hit) continue;
      Transform transform = lookAt(hit->position, hit->position - hit->normal);
      transform.scale = {0.15F, 0.15F, 0.05F};
      scene.addDecal(material, transform);
      ++placed;
    }
  }
  bench.time("decals", true);
  for (const Decal& decal : scene.decals()) decal.remove();
}

}  // namespace

int main(int count, char** words) try {
  const std::map<std::string_view, void (*)(const Bench&)> loads{
      {"sparks", timeSparks}, {"smoke", timeSmoke}, {"cards", timeCards}, {"decals", timeDecals}};
  if (count < 4 || !std::all_of(words + 3, words + count, [&](const char* word) { return loads.contains(word); })) {
    std::fputs(kUsage, stderr);
    return 2;
  }
  Scene scene;
  const Animator animator = scene.load(words[1]).place().animator();
  Renderer renderer(scene);
  const Bench bench{scene, renderer, animator, scene.cameras().at(0), words[2]};
  bench.time("alone", true);
  for (int i = 3; i < count; ++i) loads.at(words[i])(bench);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
