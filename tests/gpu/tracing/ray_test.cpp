#include <algorithm>

#include "gpu/support/random_level.hpp"
#include "rays/embree_twin.hpp"
#include "render/ray_batch.hpp"
#include "render/view_state.hpp"

namespace sconce::test {
namespace {

using render::TracedHit;
using render::TracedRay;

constexpr float kFarAway = 1e6F;

TracedRay rayTowards(glm::vec3 from, glm::vec3 target) { return {from, kFarAway, glm::normalize(target - from), 0}; }

void rescale(const Instance& instance, Vec3 scale) {
  Transform transform = instance.transform();
  transform.scale = scale;
  instance.setTransform(transform);
}

/// Whether Embree finds the hit from 0.03 mm aside.
bool grazes(const trace::EmbreeTwin& twin, glm::vec3 from, glm::vec3 direction, const TracedHit& hit) {
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec3 aside = 6e-5F * (glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F);
    const auto found = twin.nearestHit(from + aside, direction);
    if (found && found->instance == hit.instance && std::abs(found->distance - hit.distance) < 0.01F) return true;
  }
  return false;
}

class Rays : public RandomLevelTest {
 protected:
  Rays() {
    size = {8, 8};
    // Embree knows no holes.
    materials.pop_back();
  }

  render::RenderCore& core() { return *render::RendererAccess::core(renderer()); }

  std::vector<TracedHit> hitsOf(const render::RayBatch& batch) {
    view().draw(camera);
    return render::traceBatch(core(), batch).hits;
  }

  std::uint32_t instanceBelow(glm::vec3 point, std::uint32_t kinds = render::kHitOpaque) {
    return hitsOf({.rays = {{point, 4, {0, -1, 0}, 0}}, .kinds = kinds}).at(0).instance;
  }

  /// Draws a frame. Half of the rays are aimed at instances, so that small ones are tried too.
  testing::AssertionResult agreeWithEmbree(int count) {
    const std::vector<Instance> all = scene.instances();
    render::RayBatch batch{.eye = toGlm(origin)};
    for (int i = 0; i < count; ++i) {
      const Box box = all[below(all.size())].bounds();
      const Vec3 target = i % 2 == 0 ? randomPlace() : (box.min + box.max) * 0.5F - origin + randomPlace() * 0.03F;
      batch.rays.push_back(rayTowards(toGlm(randomPlace()), toGlm(target)));
      if (i % 3 == 0) batch.rays.back().reach = between(0, 6);
    }
    const std::vector<TracedHit> hits = hitsOf(batch);
    batch.visibilityAlone = true;
    const std::vector<TracedHit> blockers = render::traceBatch(core(), batch).hits;

    const trace::EmbreeTwin twin(core().reader.data());
    int hitCount = 0;
    for (int i = 0; i < count; ++i) {
      const TracedRay& ray = batch.rays[i];
      auto expected = twin.nearestHit(ray.origin + batch.eye, ray.direction);
      if (expected && expected->distance > ray.reach) expected.reset();
      // Triangles grow by what floats can lose, so a ray may hit early an outline that it passes that closely.
      const bool early = hits[i].instance != kNone && (!expected || hits[i].distance < expected->distance - 1e-3F);
      if (early && grazes(twin, ray.origin + batch.eye, ray.direction, hits[i])) continue;
      const std::uint32_t instance = expected ? expected->instance : kNone;
      const float offPlane =
          expected ? std::abs((hits[i].distance - expected->distance) * glm::dot(expected->normal, ray.direction)) : 0;
      if (hits[i].instance != instance || !(offPlane < 1e-4F) ||
          (blockers[i].instance != kNone) != expected.has_value()) {
        return testing::AssertionFailure() << "ray " << i << " hit " << hits[i].instance << " at " << hits[i].distance
                                           << " and was blocked by " << blockers[i].instance << ", but Embree's hit "
                                           << instance << " at " << (expected ? expected->distance : 0);
      }
      hitCount += expected.has_value();
    }
    return testing::AssertionResult(hitCount > count / 4) << "only " << hitCount << " rays hit anything";
  }

  void removeAnyInstance() {
    std::swap(anyOf(instances), instances.back());
    instances.back().remove();
    instances.pop_back();
  }

  void editAtRandom() {
    const Instance instance = anyOf(instances);
    const std::vector<std::function<void()>> edits{
        [&] { instance.setPosition(origin + randomPlace()); },
        [&] { instance.setRotation(randomRotation()); },
        [&] {
          rescale(instance, {between(-2, -0.1F), between(0.1F, 2), below(2) == 0 ? -0.05F : 1});
        },
        [&] { instance.setVisible(!instance.visible()); },
        [&] { instance.setCastsShadow(!instance.castsShadow()); },
        [&] { addRandomInstance(); },
        [&] {
          instances.push_back(add(sphereMesh(between(0.1F, 1), 3 + below(12)), kMatte, {origin + randomPlace()}));
        },
        [&] { removeAnyInstance(); }};
    edits[below(edits.size())]();
  }
};

TEST_F(Rays, AgreeWithEmbreeUnderRandomEdits) {
  for (const unsigned seed : {1U, 2U}) {
    origin = Vec3{20, -3, 10} * (seed - 1.F);
    buildLevel(seed, 40, 0);
    for (int frame = 0; frame < 70; ++frame) {
      // In the pause, all that has moved settles.
      const bool paused = frame >= 20 && frame < 60;
      for (int count = paused ? 0 : 1 + below(5); count > 0; --count) editAtRandom();
      ASSERT_TRUE(agreeWithEmbree(paused ? 50 : 300)) << "seed " << seed << ", frame " << frame;
    }
  }
}

TEST_F(Rays, AgreeWithEmbreeAsThousandsComeMoveAndGo) {
  const auto addSmall = [&](int count) {
    for (int i = 0; i < count; ++i) rescale(addRandomInstance(), {0.1F, 0.2F, 0.15F});
  };
  buildLevel(3, 0, 0);
  addSmall(1500);
  ASSERT_TRUE(agreeWithEmbree(1000));
  // A few at a time, until blocks must split.
  for (int round = 0; round < 14; ++round) {
    addSmall(120);
    ASSERT_TRUE(agreeWithEmbree(200)) << round;
  }
  for (int round = 0; round < 5; ++round) {
    for (int i = 0; i < 1200; ++i) instances[i].setPosition(randomPlace());
    ASSERT_TRUE(agreeWithEmbree(500)) << round;
  }
  settle();
  ASSERT_TRUE(agreeWithEmbree(1000));
  while (instances.size() > 20) {
    for (std::size_t count = 2 * instances.size() / 3; count > 0; --count) removeAnyInstance();
    ASSERT_TRUE(agreeWithEmbree(500)) << instances.size();
  }
  addSmall(1100);
  EXPECT_TRUE(agreeWithEmbree(1000));
}

TEST_F(Rays, AgreeWithEmbreeOnSkinsAndMorphs) {
  buildLevel(4, 3, 0);
  const Model model = addModel(bendyBall());
  std::vector<Placement> balls{model.place({{-2, 1, 0}}), model.place({{2, 1, 1}, {}, {-1, 0.7F, 1.2F}})};
  look({0, 5, 20}, {});
  for (int frame = 0; frame < 12; ++frame) {
    const Placement ball = anyOf(balls);
    for (const char* name : {"low", "high", "side"}) {
      ball.node(name).setTransform({randomPlace() * 0.2F, rotationAbout(randomPlace(), between(-1, 1))});
    }
    ball.node("ball").setMorphWeights(std::array{between(-1, 1), between(0, 2)});
    if (frame == 4) balls.push_back(model.place({{0, 2, -2}}));
    if (frame == 6 || frame == 7) balls[1].setVisible(frame == 7);
    if (frame == 9) std::exchange(balls[0], model.place({{0, 1, 3}})).remove();
    ASSERT_TRUE(agreeWithEmbree(500)) << "frame " << frame;
  }
  settle();
  EXPECT_TRUE(agreeWithEmbree(500));
}

TEST_F(Rays, NoneSlipsThroughTheEdgesOrCornersOfAClosedMesh) {
  const std::array meshes{sphereMesh(1, 10), boxMesh({-1, -1, -1}, {1, 1, 1})};
  for (unsigned seed = 0; seed < 12; ++seed) {
    buildLevel(seed, 0, 0);
    const MeshDesc& mesh = meshes[seed % 2];
    const float scale = std::pow(10.F, between(-2, 2));
    const Vec3 middle = Vec3{0, 300, 0} + randomPlace() * (seed < 6 ? 1 : 500);
    const Instance shell =
        add(mesh, kMatte, {middle, seed < 2 ? Quat{} : randomRotation(), Vec3{1, between(0.2F, 1), -0.6F} * scale});
    const glm::mat3 linear(toGlm(shell.worldMatrix()));
    render::RayBatch batch{.eye = toGlm(middle)};
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
      const glm::vec3 a = toGlm(mesh.positions[mesh.indices[i]]);
      const glm::vec3 b = toGlm(mesh.positions[mesh.indices[i - i % 3 + (i + 1) % 3]]);
      for (const float along : {0.F, 0.5F, between(0, 1), 1e-6F}) {
        for (const glm::vec3 from : {glm::vec3(0), 0.1F * toGlm(randomPlace())})
          batch.rays.push_back(rayTowards(linear * from, linear * glm::mix(a, b, along)));
      }
    }
    for (const bool visibilityAlone : {false, true}) {
      batch.visibilityAlone = visibilityAlone;
      for (TracedRay& ray : batch.rays) ray.reach = 2.5F * scale;
      EXPECT_EQ(std::ranges::count(hitsOf(batch), kNone, &TracedHit::instance), 0) << "seed " << seed;
    }
    shell.remove();
  }
}

TEST_F(Rays, AHitNamesItsTriangleAndItsPlaceInIt) {
  const MeshDesc ball = sphereMesh(1, 5);
  const Instance instance = add(ball, kMatte, {{0, 20, 0}, randomRotation(), {2, -1, 3}});
  render::RayBatch batch{.eye = {0, 20, 0}};
  for (int i = 0; i < 200; ++i) batch.rays.push_back(rayTowards({}, toGlm(randomPlace() - Vec3{0, 1.5F, 0})));
  const std::vector<TracedHit> hits = hitsOf(batch);
  const SceneData& data = core().reader.data();
  const auto& positions = data.meshes[data.instances[instance.index()].mesh].geometry->positions;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const TracedHit& hit = hits[i];
    ASSERT_EQ(hit.instance, instance.index());
    const glm::mat3 corners(positions.at(hit.corners.x), positions.at(hit.corners.y), positions.at(hit.corners.z));
    const glm::vec3 point = corners * glm::vec3(1 - hit.weights.x - hit.weights.y, hit.weights);
    EXPECT_LT(glm::distance(glm::mat3(toGlm(instance.worldMatrix())) * point, batch.rays[i].direction * hit.distance),
              1e-4);
  }
}

TEST_F(Rays, HitAnInstanceThatIsScaledFlat) {
  const Instance flat = add(boxMesh({-1, -1, -1}, {1, 1, 1}));
  for (const Quat rotation : {Quat{}, rotationAbout({1, 2, 3}, 0.4F)}) {
    flat.setTransform({{0, 20, 0}, rotation, {1, 0, 2}});
    render::RayBatch batch{.eye = {0, 20, 0}};
    std::vector<glm::vec3> targets;
    for (int i = 0; i < 200; ++i) {
      targets.emplace_back(between(-2, 2), 0, between(-4, 4));
      const glm::vec3 from = toGlm(randomPlace() + Vec3{0, 1, 0}) * (i % 2 == 0 ? 1.F : -1.F);
      batch.rays.push_back(rayTowards(toGlm(rotation) * from, toGlm(rotation) * targets.back()));
    }
    const std::vector<TracedHit> hits = hitsOf(batch);
    for (std::size_t i = 0; i < hits.size(); ++i) {
      const bool inside = std::abs(targets[i].x) < 1 && std::abs(targets[i].z) < 2;
      ASSERT_EQ(hits[i].instance == flat.index(), inside) << targets[i].x << ", " << targets[i].z;
      if (!inside) continue;
      EXPECT_NEAR(hits[i].distance, glm::distance(batch.rays[i].origin, toGlm(rotation) * targets[i]), 1e-3);
    }
  }
}

TEST_F(Rays, PassThroughTheHolesOfAMask) {
  const Instance fence = addQuad({0, 20, 0}, {4, 0, 0}, {0, 0, -4}, {.alphaMode = AlphaMode::kMask});
  fence.material().setTexture(TextureSlot::kBaseColor, addTexture(checkerImage()));
  const Instance below = addQuad({0, 19, 0}, {4, 0, 0}, {0, 0, -4});
  render::RayBatch batch;
  for (int square = 0; square < 64; ++square)
    batch.rays.push_back({{square % 8 - 3.5F, 21, std::floor(square / 8.F) - 3.5F}, 3, {0, -1, 0}, 0});
  const std::vector<TracedHit> hits = hitsOf(batch);
  for (int square = 0; square < 64; ++square)
    EXPECT_EQ(hits[square].instance, ((square % 8 + square / 8) % 2 == 0 ? fence : below).index()) << square;

  fence.material().setSurface({.alpha = 0.4F, .alphaMode = AlphaMode::kMask});
  EXPECT_EQ(std::ranges::count(hitsOf(batch), below.index(), &TracedHit::instance), 64);
  fence.material().setSurface({.alpha = 0.4F});
  EXPECT_EQ(std::ranges::count(hitsOf(batch), fence.index(), &TracedHit::instance), 64);
}

TEST_F(Rays, HitOnlyTheKindsThatTheyAskFor) {
  using namespace render;
  const auto addLayer = [&](float height, const Surface& surface) {
    return addQuad({0, height, 0}, {1, 0, 0}, {0, 0, -1}, surface);
  };
  const Instance glass = addLayer(23, {.transmission = 1}), ghost = addLayer(22.5F, kMatte);
  const Instance dynamicCaster = addLayer(22, kMatte), fixed = addLayer(21, kMatte);
  const glm::vec3 above(0, 24, 0);
  ghost.setCastsShadow(false);
  settle();
  for (int step = 0; step < 4; ++step) {
    dynamicCaster.setPosition({0.1F * step, 22, 0});
    view().draw(camera);
  }
  EXPECT_EQ(instanceBelow(above, kHitTransparent), glass.index());
  EXPECT_EQ(instanceBelow(above, kHitOpaque | kHitTransparent), glass.index());
  EXPECT_EQ(instanceBelow(above, kHitOpaque), ghost.index());
  EXPECT_EQ(instanceBelow(above, kHitCasters), dynamicCaster.index());
  EXPECT_EQ(instanceBelow(above, kHitDynamicCaster), dynamicCaster.index());
  EXPECT_EQ(instanceBelow(above, kHitStaticCaster), fixed.index());

  settle();
  EXPECT_EQ(instanceBelow(above, kHitStaticCaster), dynamicCaster.index());
  EXPECT_EQ(instanceBelow(above, kHitDynamicCaster), kNone);
  glass.material().setSurface(kMatte);
  EXPECT_EQ(instanceBelow(above, kHitCasters), glass.index());
  EXPECT_EQ(instanceBelow(above, kHitTransparent), kNone);
}

TEST_F(Rays, MissInAnEmptyScene) {
  EXPECT_NE(instanceBelow({0, 1, 0}), kNone);
  for (const Instance& instance : scene.instances()) instance.remove();
  EXPECT_EQ(instanceBelow({0, 1, 0}), kNone);
}

TEST_F(Rays, TracedDepthIsTheRasterisersDepth) {
  size = {65, 49};
  // Rays see both sides.
  for (const Material& material : materials) material.setSurface({.doubleSided = true});
  const auto pictureOf = [&](const char* settings) {
    configure(settings);
    view().draw(camera);
    return view().picture();
  };
  for (const unsigned seed : {5U, 6U}) {
    buildLevel(seed, 30, 0);
    if (seed == 6) lookDown({0.01F, 8, 0.02F}, 11);
    const Image traced = pictureOf("debug=traced_depth"), drawn = pictureOf("debug=depth lod=off");
    int differing = 0, covered = 0;
    for (std::size_t i = 0; i < drawn.rgba.size(); i += 4) {
      differing += std::abs(traced.rgba[i] - drawn.rgba[i]) > 1;
      covered += drawn.rgba[i] > 0;
    }
    EXPECT_GT(covered, 1000);
    // The rasteriser snaps corners, so a pixel on an outline may go either way.
    EXPECT_LE(differing, 4) << "seed " << seed;
  }
}

}  // namespace
}  // namespace sconce::test
