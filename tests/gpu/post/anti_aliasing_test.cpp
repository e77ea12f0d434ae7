#include "gpu/support/gpu_test.hpp"
#include "support/picture_files.hpp"

namespace sconce::test {
namespace {

using glm::vec3;

constexpr Surface glowing(float nits) {
  return {.baseColor = {0, 0, 0}, .emissive = {nits, nits, nits}, .specular = 0};
}

float meanError(const HdrImage& actual, const HdrImage& expected) {
  float sum = 0;
  for (std::size_t i = 0; i < actual.rgb.size(); ++i) sum += std::abs(actual.rgb[i] - expected.rgb[i]);
  return sum / static_cast<float>(actual.rgb.size());
}

ModelData skinnedToOneJoint(const MeshDesc& mesh, const Surface& surface) {
  const MeshExtras extras{.influences = std::vector(mesh.positions.size(), JointInfluence{.weights = {1, 0, 0, 0}})};
  return {.materials = {{.surface = surface}},
          .meshes = {{.primitives = {{.geometry = buildMeshGeometry(mesh, extras)}}}},
          .nodes = {{.name = "joint"}, {.mesh = 0, .skin = 0}},
          .skins = {{.joints = {0}, .inverseBinds = {Affine(1)}}}};
}

class AntiAliasingTest : public GpuTest {
 protected:
  /// Bars like the spokes of a wheel, before a dim wall.
  Instance addWheel() {
    addQuad({0, 0, -9}, {30, 0, 0}, {0, 30, 0}, glowing(0.1F));
    return add(wheelMesh(), glowing(0.5F), {.position = {0, 0, -3}});
  }

  static MeshDesc wheelMesh() {
    MeshDesc wheel = quadMesh({}, {0.1F, 0, 0}, {0, 0.1F, 0});
    for (int i = 0; i < 11; ++i) {
      const Vec3 along{std::cos(0.57F * i + 0.1F), std::sin(0.57F * i + 0.1F), 0};
      append(wheel, quadMesh(along * 0.9F, along * 0.6F, Vec3{-along.y, along.x, 0} * 0.07F));
    }
    return wheel;
  }

  /// The mean of 16 samples in each pixel.
  HdrImage supersampled() {
    const Size small = std::exchange(size, Size{4 * size.width, 4 * size.height});
    const HdrImage large = drawTwin("");
    size = small;
    return painted(size, [&](int x, int y) {
      vec3 sum(0);
      for (int i = 0; i < 16; ++i) sum += at(large, {4 * x + i % 4, 4 * y + i / 4});
      return sum / 16.F;
    });
  }

  HdrImage drawFrames(
      int count, const std::function<void(float frame)>& change = [](float) {}) {
    for (int frame = 0; frame < count; ++frame) {
      change(static_cast<float>(frame));
      scene.advance(1.0 / 60);
      view().draw(camera);
    }
    return view().radiance();
  }

  /// History that followed the wrong motion would be worse than no anti-aliasing.
  void expectSmoothInMotion(const std::function<void(float frame)>& change) {
    configure("aa=taa");
    const HdrImage moving = drawFrames(24, change), truth = supersampled();
    EXPECT_LT(meanError(moving, truth), 0.8F * meanError(drawTwin(""), truth));
  }
};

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

}  // namespace
}  // namespace sconce::test
