#include "gpu/post/anti_aliasing_test.hpp"

namespace sconce::test {
namespace {

ModelData skinnedToOneJoint(const MeshDesc& mesh, const Surface& surface) {
  const MeshExtras extras{.influences = std::vector(mesh.positions.size(), JointInfluence{.weights = {1, 0, 0, 0}})};
  return {.materials = {{.surface = surface}},
          .meshes = {{.primitives = {{.geometry = buildMeshGeometry(mesh, extras)}}}},
          .nodes = {{.name = "joint"}, {.mesh = 0, .skin = 0}},
          .skins = {{.joints = {0}, .inverseBinds = {Affine(1)}}}};
}

TEST_F(AntiAliasingTest, TaaIsCloserToSupersamplingThanFxaaAndFxaaThanNone) {
  addWheel();
  const HdrImage truth = supersampled();
  const float none = meanError(draw(), truth);
  configure("aa=fxaa");
  const float fxaa = meanError(draw(), truth);
  configure("aa=taa");
  const float first = meanError(draw(), truth), taa = meanError(drawFrames(32), truth);
  EXPECT_LT(fxaa, 0.85F * none);
  EXPECT_LT(first, 0.85F * none);
  EXPECT_LT(taa, 0.5F * fxaa);
}

TEST_F(AntiAliasingTest, NoneIsExactAgainAfterTaa) {
  addWheel();
  const HdrImage exact = draw();
  configure("aa=taa");
  drawFrames(3);
  configure("aa=none");
  EXPECT_EQ(draw().rgb, exact.rgb);
}

TEST_F(AntiAliasingTest, HistoryFollowsTheCamera) {
  addWheel();
  expectSmoothInMotion([&](float frame) {
    look({0.05F * frame - 1, 0, 0}, {0.03F * frame - 0.5F, 0.01F * frame, -3});
  });
}

TEST_F(AntiAliasingTest, HistoryFollowsAnInstance) {
  const Instance wheel = addWheel();
  expectSmoothInMotion([&](float frame) {
    wheel.setTransform({{0.04F * frame - 0.8F, 0, -3}, rotationAbout({0, 0, 1}, 0.03F * frame)});
  });
}

TEST_F(AntiAliasingTest, HistoryFollowsASkin) {
  addWheel().remove();
  const Node joint = addModel(skinnedToOneJoint(wheelMesh(), glowing(0.5F))).place().node("joint");
  expectSmoothInMotion([&](float frame) {
    joint.setTransform({{0.04F * frame - 0.8F, 0, -3}, rotationAbout({0, 0, 1}, 0.03F * frame)});
  });
}

TEST_F(AntiAliasingTest, ACutOrAJumpForgetsTheHistory) {
  addWheel();
  configure("aa=taa");
  drawFrames(4);
  view().cut();
  EXPECT_TRUE(samePicture(draw(), drawTwin("aa=fxaa")));
  configure("aa=taa exposure=0");  // It goes on adapting after a jump, and edges are smoothed by it.
  drawFrames(4);
  look({0, 0, 4}, {0, 0, -3});
  const HdrImage jumped = draw();
  view().cut();
  EXPECT_EQ(jumped.rgb, draw().rgb);
}

TEST_F(AntiAliasingTest, NoTrailFollowsAShadowOrARecolouredLight) {
  addFloor(20);
  lookDown({0, 1, 0}, 4);
  const Instance caster = addBox({-0.2F, 2, -0.2F}, {0.2F, 2.1F, 0.2F});
  const Light light = addPointLight({0, 4, 0}, 50, 20);
  configure("aa=taa");
  drawFrames(8, [&](float) { caster.setPosition({-0.6F, 2, 0}); });
  caster.setPosition({0.6F, 2, 0});
  const HdrImage moved = drawFrames(1), truth = drawTwin("");
  EXPECT_TRUE(sameColor(radianceAt(moved, {-1.2F, 0, 0}), radianceAt(truth, {-1.2F, 0, 0}), 0.02F));
  EXPECT_LT(luxAt(moved, {1.2F, 0, 0}), 0.01F);

  light.setColor({1, 0, 0});
  const HdrImage red = drawFrames(1);
  for (std::size_t i = 1; i < red.rgb.size(); i += 3) ASSERT_LT(red.rgb[i], 0.02F) << "pixel " << i / 3;
}

TEST_F(AntiAliasingTest, WiresHalfAPixelWideKeepTheirLightUntilTheyGo) {
  size = {64, 64};
  camera.setLens({.verticalFov = 90 * kDegree});
  addQuad({0, 0, -4}, {9, 0, 0}, {0, 9, 0}, glowing(0.02F));
  configure("aa=taa exposure=0");
  for (const Surface& surface :
       {glowing(1), glowing(500),
        Surface{.baseColor = {0, 0, 0}, .emissive = {1, 1, 1}, .alphaMode = AlphaMode::kBlend, .specular = 0}}) {
    std::vector<Instance> wires;
    wires.reserve(8);
    for (int i = 0; i < 8; ++i)
      wires.push_back(add(quadMesh({}, {1.F / 64, 0, 0}, {0, 1.5F, 0}), surface,
                          {{0.4F * i - 1.4F, 0, -2}, rotationAbout({0, 0, 1}, 0.01F * i + 0.01F)}));
    drawFrames(24);
    for (int frame = 0; frame < 3; ++frame)
      EXPECT_NEAR((meanOf(drawFrames(1)) - 0.02F) * 64 * 64 / (8 * 48 * 0.5F * (surface.emissive.g - 0.02F)), 1, 0.12)
          << surface.emissive.g;
    for (const Instance& wire : wires) wire.remove();
    EXPECT_LT(largestOf(drawFrames(1)), 0.021);
  }
}

TEST_F(AntiAliasingTest, FastSparksStayBrightAndACardAmongThemLeavesNoGhost) {
  size = {128, 96};
  addQuad({0, 0, -9}, {30, 0, 0}, {0, 30, 0}, glowing(0.05F));
  const Instance card = addQuad({0, 0, -4}, {1, 0, 0}, {0, 1, 0}, glowing({0, 0, 2}));
  const Mesh speck = addMesh(quadMesh({}, {0.025F, 0, 0}, {0, 0.025F, 0}));
  const Material fire =
      addMaterial({.baseColor = {0, 0, 0}, .emissive = {20, 8, 3}, .alphaMode = AlphaMode::kAdditive, .specular = 0});
  std::vector<Instance> sparks;
  sparks.reserve(300);
  for (int i = 0; i < 300; ++i) sparks.push_back(scene.addInstance(speck, fire));
  const auto fly = [&](float frame) {
    for (std::size_t i = 0; i < sparks.size(); ++i) {
      const auto n = static_cast<float>(i);
      sparks[i].setPosition(
          {2 * std::sin(n + 0.11F * frame), 1.5F * std::sin(1.7F * n + (0.05F + 0.0004F * n) * frame), -3});
    }
  };
  configure("aa=taa exposure=0");
  drawFrames(12, fly);
  card.remove();
  const HdrImage moving = drawFrames(1, [&](float) { fly(12); }), truth = supersampled();
  EXPECT_NEAR(meanOf(moving) / meanOf(truth), 1, 0.15);
  float ghost = 0;
  int bright = 0, expected = 0;
  for (std::size_t i = 0; i < moving.rgb.size(); i += 3) {
    bright += moving.rgb[i] > 10 ? 1 : 0;
    expected += truth.rgb[i] > 10 ? 1 : 0;
    ghost += std::max(moving.rgb[i + 2] - 0.15F * moving.rgb[i] - 0.05F, 0.F);
  }
  EXPECT_LT(ghost, 0.002F * 2 * 44 * 44) << "of the card's blue";
  EXPECT_GT(bright, expected * 3 / 4);
}

TEST_F(AntiAliasingTest, MovingGlassAndEffectsAreAsSharpAsAnOpaqueSurface) {
  const Instance wheel = addWheel();
  configure("aa=taa");
  const auto errorOf = [&](const std::function<void(float frame)>& change) {
    view().cut();
    const HdrImage moving = drawFrames(20, change), truth = supersampled();
    return meanError(moving, truth) / meanError(drawTwin(""), truth);
  };
  const auto slide = [&](float frame) { wheel.setPosition({frame / 30 - 0.3F, 0.004F * frame, -3}); };
  const float opaque = errorOf(slide);
  EXPECT_LT(opaque, 0.8);

  wheel.setPosition({0, 0, -3});
  wheel.setEffect(
      load("#pragma reach 1\nuniform float start = 0;\nuniform float lift = 0;\nvoid moveVertex(inout Vertex v) { "
           "v.offset = vec3(2.0 * (time - start) - 0.3, lift, 0); }"));
  wheel.setParameter("start", static_cast<float>(scene.time() + 1.0 / 60));
  EXPECT_LT(errorOf([&](float frame) { wheel.setParameter("lift", 0.004F * frame); }), 1.1F * opaque) << "by time";
  EXPECT_LT(errorOf([&](float frame) { wheel.setParameter("start", static_cast<float>(scene.time()) - frame / 60); }),
            1.2F * opaque)
      << "by a parameter";
  wheel.setEffect({});

  wheel.material().setSurface({.baseColor = {0.2F, 0.6F, 0.9F}, .roughness = 0, .specular = 0, .transmission = 1});
  EXPECT_LT(errorOf(slide), 1.2F * opaque) << "glass";

  wheel.material().setSurface(
      {.baseColor = {0, 0, 0}, .alpha = 0.6F, .emissive = {1, 1, 1}, .alphaMode = AlphaMode::kBlend, .specular = 0});
  wheel.attachTo(camera);
  EXPECT_LT(errorOf([&](float frame) {
              camera.setRotation(rotationAbout({0, 1, 0}, 0.05F * frame - 0.5F));
            }),
            1.1F * opaque)
      << "a sight";
}

TEST_F(AntiAliasingTest, AMovingPaneSmearsNothingBehindIt) {
  addWheel();
  const Instance pane = addQuad({0, 0, -1}, {9, 0, 0}, {0, 9, 0}, {.roughness = 0, .transmission = 1});
  expectSmoothInMotion([&](float frame) { pane.setPosition({frame / 30, 0, -1}); });
}

}  // namespace
}  // namespace sconce::test
