// Levels of detail and the culling of clusters. `lod=off` is the slow twin.

#include "gpu/support/random_level.hpp"
#include "render/view_state.hpp"
#include "support/painting.hpp"

namespace sconce::test {
namespace {

constexpr Surface kSelfLit{.baseColor = {0, 0, 0}, .emissive = {1, 1, 1}, .doubleSided = true, .specular = 0};
constexpr std::array kRasters{"raster=hardware", "raster=compute"};

/// Pixels that the twin covers, with all eight around them.
std::vector<Pixel> wellInside(const HdrImage& twin) {
  std::vector<Pixel> pixels;
  for (int y = 1; y + 1 < twin.size.height; ++y) {
    for (int x = 1; x + 1 < twin.size.width; ++x) {
      bool inside = true;
      for (int i = 0; i < 9; ++i) inside = inside && at(twin, {x + i % 3 - 1, y + i / 3 - 1}).g > 0;
      if (inside) pixels.push_back({x, y});
    }
  }
  return pixels;
}

/// A ball of radius about 1 with a seam, and dents a tenth as deep. It is flat shaded, so all its edges are hard.
MeshDesc dentedBall(int rings) {
  MeshDesc mesh = sphereMesh(1, rings);
  for (Vec3& p : mesh.positions) p = p * (1 + 0.1F * std::sin(9 * p.x) * std::sin(8 * p.y + 1) * std::sin(7 * p.z));
  mesh.normals.clear();
  return mesh;
}

/// Rolling ground over the square from `corner`, a metre wide. Modules of the same steps meet exactly.
MeshDesc groundModule(Vec3 corner, std::uint32_t steps) {
  MeshDesc mesh;
  for (std::uint32_t i = 0; i <= steps; ++i) {
    for (std::uint32_t j = 0; j <= steps; ++j) {
      const float x = corner.x + static_cast<float>(i) / steps, z = corner.z + static_cast<float>(j) / steps;
      mesh.positions.push_back({x, 0.01F * std::sin(3 * x + 1) * std::sin(2 * z), z});
      mesh.normals.push_back({0, 1, 0});
      const std::uint32_t at = i * (steps + 1) + j, next = at + steps + 1;
      if (i < steps && j < steps) mesh.indices.insert(mesh.indices.end(), {at, at + 1, next + 1, at, next + 1, next});
    }
  }
  return mesh;
}

class Lod : public RandomLevelTest {};

TEST_F(Lod, ADenseBallHasNoCrackAcneOrSlippedTextureAtAnyDistance) {
  Image ramp = paint({64, 1}, [](int x, int) { return glm::ivec3(255, 128 + 2 * x, 255); });
  const Instance ball = add(sphereMesh(1, 96), kMatte, {{0, 20, 0}});
  ball.material().setTexture(TextureSlot::kBaseColor, addTexture(std::move(ramp)));
  const Light light = addPointLight({}, 1e4F, 1e3F);
  for (const float distance : {200.F, 20.F, 8.F, 3.F, 1.5F}) {
    // The seam is in view, and the light is beside the eye, so that all that shows is lit.
    look({0.02F * distance, 20, distance}, {0, 20, 0});
    light.setPosition({0, 20.1F, 2 * distance});
    const HdrImage twin = drawTwin("lod=off");
    for (const char* raster : kRasters) {
      configure(raster);
      const HdrImage image = draw();
      for (const Pixel pixel : wellInside(twin))
        ASSERT_NEAR(at(image, pixel).g, at(twin, pixel).g, 0.2F * largestOf(twin))
            << distance << " m, " << raster << ", " << pixel.x << ", " << pixel.y;
    }
    const float pixels = kPi * std::pow(0.87F * size.height / distance, 2.F);
    EXPECT_LE(statistics().trianglesDrawn, 4 * pixels + 256) << distance;  // Many of them face away.
  }
}

TEST_F(Lod, ModulesAtDifferentLevelsStillAbut) {
  size = {257, 193};
  for (int i = 0; i < 36; ++i) {
    const auto [row, column] = std::div(i, 6);
    add(groundModule({static_cast<float>(column), 0, static_cast<float>(row)}, 24), kSelfLit, {{0, 20, 0}});
  }
  for (int turn = 0; turn < 8; ++turn) {
    look({between(-3, 0), between(21, 24), between(-3, 9)}, {3, 20, 3});
    const std::vector<Pixel> inside = wellInside(drawTwin("lod=off"));
    ASSERT_GT(inside.size(), 2000U);
    for (const char* raster : kRasters) {
      configure(raster);
      const HdrImage image = draw();
      EXPECT_EQ(std::ranges::count_if(inside, [&](Pixel pixel) { return at(image, pixel).g == 0; }), 0)
          << raster << turn;
      EXPECT_LT(2 * statistics().trianglesDrawn, twinView().statistics().trianglesDrawn);
    }
  }
}

TEST_F(Lod, ALevelInOneMeshIsCulledAsItsPiecesAre) {
  // Rooms in a row, each with a dense ball. The eye is in the first.
  std::vector<MeshDesc> pieces;
  for (int room = 0; room < 12; ++room) {
    const float z = -4.F * static_cast<float>(room);
    pieces.push_back(boxMesh({-9, 11, z - 4.2F}, {9, 29, z - 4}));
    for (Vec3& position : pieces.emplace_back(sphereMesh(0.8F, 40)).positions)
      position = position + Vec3{0, 20, z - 2.5F};
  }
  look({0, 20, 0}, {0, 20, -1});
  addPointLight({1, 21, -0.5F}, 20, 30);
  std::vector<Instance> placed;
  MeshDesc whole;
  for (const MeshDesc& piece : pieces) {
    placed.push_back(add(piece));
    append(whole, piece);
  }
  const auto settled = [&] {
    draw();
    return draw();
  };
  configure("lod=off");
  const HdrImage inPieces = settled();
  const std::uint32_t triangles = statistics().trianglesDrawn;
  for (const Instance& instance : placed) instance.remove();
  add(whole);
  for (const char* raster : kRasters) {
    configure(std::string("lod=off ") + raster);
    EXPECT_TRUE(samePicture(settled(), inPieces, 8)) << raster;
    EXPECT_LT(statistics().trianglesDrawn, 2 * triangles) << raster;
    // What the last frame hid arrives in the frame that shows it.
    look({0, 20, -4.4F}, {0, 20, -9});
    EXPECT_TRUE(samePicture(draw(), drawTwin(std::string("lod=off culling=off ") + raster), kSliverPixels)) << raster;
    look({0, 20, 0}, {0, 20, -1});
  }
}

TEST_F(Lod, TheCpuChoosesTheSameClusters) {
  add(dentedBall(48), kMatte, {{0, 20, -3}, randomRotation(), {-1, 1.5F, 0.7F}});
  addPointLight({1, 22, 0}, 50, 20);
  look({0, 20, 0}, {0, 20, -3});
  configure("raster=hardware culling=frustum");
  const HdrImage image = draw();
  EXPECT_TRUE(samePicture(image, drawTwin("instancing=off")));
  EXPECT_LT(statistics().trianglesDrawn, twinView().statistics().trianglesDrawn);
  configure("raster=hardware culling=off");
  draw();
  drawTwin("instancing=off culling=off");
  EXPECT_EQ(statistics().trianglesDrawn, twinView().statistics().trianglesDrawn);
}

TEST_F(Lod, ASkinnedMeshIsSimplifiedInItsPose) {
  const Placement ball = addModel(bendyBall(48)).place({{0, 20, 0}});
  ball.node("high").setTransform({{0.5F, 1.8F, 0}, rotationAbout({0, 0, 1}, 0.6F)});
  addPointLight({0, 21, 9}, 300, 30);
  look({0, 21, 6}, {0, 21, 0});
  const HdrImage image = draw(), twin = drawTwin("lod=off");
  EXPECT_LT(4 * statistics().trianglesDrawn, twinView().statistics().trianglesDrawn);
  ASSERT_GT(wellInside(twin).size(), 50U);
  for (const Pixel pixel : wellInside(twin)) EXPECT_NEAR(at(image, pixel).g, at(twin, pixel).g, 0.2F * largestOf(twin));
}

TEST_F(Lod, NoLightGetsIntoASimplifiedCave) {
  // Its wall has no thickness, and the ground runs on outside, where it is lit.
  Surface rock = kMatte;
  rock.doubleSided = true;
  add(dentedBall(64), rock, {{0, 20, 0}, {}, {5, 5, 5}});
  addQuad({0, 19, 0}, {20, 0, 0}, {0, 0, -20});
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({1, 1, 0.3F}, {}), .intensity = 1000});
  for (int i = 0; i < 4; ++i) addPointLight({7 * std::cos(1.6F * i), 20, 7 * std::sin(1.6F * i)}, 1000, 20);
  for (int turn = 0; turn < 24; ++turn) {
    configure(kRasters[turn % 2]);
    look({between(-1, 1), between(19.5F, 22), between(-1, 1)}, {between(-4, 4), between(19, 20), between(-4, 4)});
    ASSERT_EQ(largestOf(draw()), 0) << turn;
  }
  EXPECT_LT(statistics().trianglesDrawn, 4000U);
}

TEST_F(Lod, APageOfThousandsOfCastersHasThemAll) {
  addQuad({0, 20, 0}, {3, 0, 0}, {0, 0, -3});
  addPointLight({0, 26, 0}, 100, 20);
  const Mesh slab = addMesh(boxMesh({-0.04F, 0, -0.04F}, {0.04F, 0.01F, 0.04F}));
  const Material material = addMaterial();
  std::vector<Instance> slabs;
  for (int i = 0; i < 900; ++i) {
    const auto [row, column] = std::div(i, 30);
    slabs.push_back(scene.addInstance(slab, material, {{0.07F * column - 1, 24, 0.07F * row - 1}}));
  }
  lookDown({0, 23, 0}, 4);
  EXPECT_EQ(largestOf(draw()), 0);
  // Half of them move over the static depth of the rest, and then one leaves a hole.
  for (int step = 1; step <= 3; ++step) {
    for (int i = 0; i < 450; ++i) slabs[i].setPosition(slabs[i].worldPosition() + Vec3{0, 0.001F, 0});
    if (step == 3) slabs[315].setPosition({0, 30, 0});
    const HdrImage image = draw();
    EXPECT_EQ(largestOf(image) > 0, step == 3);
    EXPECT_TRUE(samePicture(image, drawTwin(), kSliverPixels));
    // Rays would hide a caster that the pages lack.
    EXPECT_LT(statistics().shadowRays, 200U) << step;
  }
}

TEST_F(Lod, ClustersThatFindNoRoomAreCountedAndThenGetIt) {
  size = {5, 5};
  MeshDesc stack;
  for (int i = 0; i < 160; ++i) append(stack, quadMesh({0, 0, -0.01F * i}, {9, 0, 0}, {0, 9, 0}));
  const Mesh mesh = addMesh(stack);
  const Material material = addMaterial(kSelfLit);
  for (int i = 0; i < 200; ++i) scene.addInstance(mesh, material, {{0, 20, -2 - 0.001F * i}});
  look({0, 20, 0}, {0, 20, -1});
  configure("culling=frustum");
  EXPECT_GT(meanOf(draw()), 0.9F);
  EXPECT_GT(statistics().clustersDropped, 0U);
  for (int frame = 0; frame < 4; ++frame) {
    draw();
    statistics();
  }
  EXPECT_EQ(statistics().clustersDropped, 0U);
  EXPECT_EQ(statistics().trianglesDrawn, 200U * 320);
}

TEST_F(Lod, AMeshTooLargeForTheDeviceIsLeftOutAndCounted) {
  const VkDeviceSize limit = render::RendererAccess::state(view()).core->device.largestBuffer();
  if (limit > 256U << 20U) GTEST_SKIP() << "such a mesh would take too long to make";
  addQuad({0, 20, -2}, {1, 0, 0}, {0, 1, 0}, kSelfLit);
  look({0, 20, 0}, {0, 20, -1});
  const Mesh cloud = scene.addMesh({.positions = std::vector<Vec3>(limit / 16), .topology = Topology::kPoints});
  const Instance instance = scene.addInstance(cloud, addMaterial());
  EXPECT_NEAR(radianceAt(draw(), {0, 20, -2}).g, 1, 0.01);
  EXPECT_EQ(statistics().meshesDropped, 1U);
  instance.remove();
  cloud.remove();
  draw();
  EXPECT_EQ(statistics().meshesDropped, 0U);
}

}  // namespace
}  // namespace sconce::test
