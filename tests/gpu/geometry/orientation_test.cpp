// Which way slopes and faces point, under turned textures and mirrored skins.

#include "gpu/support/gpu_test.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

/// It leans towards the picture's right and its top: (0.48, 0.6, 0.64).
const Image kLeaningMap{{1, 1}, {189, 204, 209, 255}};

class Orientation : public GpuTest {
 protected:
  Orientation() { scene.addLight({.type = LightType::kDirectional, .transform = lookAt(kSun, {}), .intensity = 9}); }

  template <class Check>
  void withEachRasteriser(Check check) {
    for (const char* raster : {"raster=hardware", "raster=compute"}) {
      SCOPED_TRACE(raster);
      configure(raster);
      check();
    }
  }

  /// On a wall that faces +Z, where the map's picture has these axes.
  static float luxOnMap(glm::vec2 right, glm::vec2 up) {
    return 3 * glm::dot(toGlm(kSun), glm::vec3(0.48F * right + 0.6F * up, 0.64F));
  }

  /// A ball for each joint, 2.2 m apart, in one mesh.
  static ModelData skinnedBalls(int count) {
    MeshDesc balls;
    MeshExtras extras;
    ModelData model = fixtures::emptyModel();
    SkinData skin;
    for (int i = 0; i < count; ++i) {
      append(balls, sphereMesh(1, 8));
      extras.influences.resize(balls.positions.size(), {{static_cast<std::uint16_t>(i)}, {1, 0, 0, 0}});
      skin.joints.push_back(fixtures::addNode(model, {"joint" + std::to_string(i), kNone, {{2.2F * i, 0, 0}}}));
      skin.inverseBinds.emplace_back(1);
    }
    fixtures::addNode(model, {.name = "balls", .mesh = fixtures::addMesh(model, balls, extras), .skin = 0});
    model.skins.push_back(skin);
    return model;
  }

  static constexpr Vec3 kSun{1, 2, 2};
};

TEST_F(Orientation, TangentsThatWereMadeFollowTheMapsTransform) {
  // Twice as wide as high, so that a turn of its coordinates is no turn of the wall.
  const Material wall = addQuad({0, 0, -2}, {1, 0, 0}, {0, 0.5F, 0}).material();
  const Texture map = addTexture(kLeaningMap);
  for (const Sampling& sampling :
       {Sampling{}, Sampling{.rotation = 180 * kDegree}, Sampling{.scale = {-1, 1}}, Sampling{.scale = {3, -2}},
        Sampling{.rotation = 90 * kDegree}, Sampling{.rotation = -0.5F, .scale = {-1, 2}}}) {
    wall.setTexture(TextureSlot::kNormal, map, sampling);
    // KHR_texture_transform's matrix, after the wall's own mapping, in which v runs down.
    const float cosine = std::cos(sampling.rotation), sine = std::sin(sampling.rotation);
    const glm::mat2 wallFromPicture =
        glm::inverse(glm::mat2(cosine, -sine, sine, cosine) * glm::mat2(sampling.scale.x / 2, 0, 0, -sampling.scale.y));
    const glm::vec2 right = glm::normalize(wallFromPicture[0]), across(-right.y, right.x);
    const float lux = std::max(luxOnMap(right, glm::dot(across, wallFromPicture[1]) < 0 ? across : -across), 0.F);
    withEachRasteriser([&] {
      EXPECT_NEAR(luxAt(draw(), {0, 0, -2}), lux, 0.1) << sampling.rotation << ", " << sampling.scale.x;
    });
  }
}

TEST_F(Orientation, TangentsThatWereMadeFollowTheMapsOwnCoordinates) {
  MeshDesc wall = quadMesh({0, 0, -2}, {1, 0, 0}, {0, 1, 0});
  wall.uv1 = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
  add(wall).material().setTexture(TextureSlot::kNormal, addTexture(kLeaningMap), {.uvSet = 1});
  withEachRasteriser([&] { EXPECT_NEAR(luxAt(draw(), {0, 0, -2}), luxOnMap({0, 1}, {-1, 0}), 0.1); });
}

TEST_F(Orientation, TangentsThatWereGivenStay) {
  MeshDesc wall = quadMesh({0, 0, -2}, {1, 0, 0}, {0, 1, 0});
  wall.tangents.assign(4, {1, 0, 0, 1});
  add(wall).material().setTexture(TextureSlot::kNormal, addTexture(kLeaningMap), {.rotation = 2});
  withEachRasteriser([&] { EXPECT_NEAR(luxAt(draw(), {0, 0, -2}), luxOnMap({1, 0}, {0, 1}), 0.1); });
}

TEST_F(Orientation, AMirroredSkinLooksLikeMirroredRigidMeshes) {
  struct Mirrors {
    float placement, first, second;  // Scales along X.
  };
  const Model model = addModel(skinnedBalls(2));
  const Material material = model.materials().at(0);
  material.setTexture(TextureSlot::kNormal, addTexture(kLeaningMap));
  const Mesh ball = addMesh(sphereMesh(1, 8));
  look({0, 0, 7}, {});
  for (const Mirrors mirrors : {Mirrors{1, -1, -1}, Mirrors{-1, -1, -1}, Mirrors{1, 1, -1}, Mirrors{-1, -1, 1}}) {
    for (const bool doubleSided : {false, true}) {
      material.setSurface({.doubleSided = doubleSided});
      const Placement figure = model.place({.scale = {mirrors.placement, 1, 1}});
      figure.node("joint0").setTransform({.scale = {mirrors.first, 1, 1}});
      figure.node("joint1").setTransform({.position = {2.2F, 0, 0}, .scale = {mirrors.second, 1, 1}});
      std::vector<HdrImage> skinned;
      withEachRasteriser([&] { skinned.push_back(draw()); });
      figure.remove();

      const std::array twins{scene.addInstance(ball, material, {.scale = {mirrors.placement * mirrors.first, 1, 1}}),
                             scene.addInstance(ball, material,
                                               {.position = {2.2F * mirrors.placement, 0, 0},
                                                .scale = {mirrors.placement * mirrors.second, 1, 1}})};
      const HdrImage rigid = draw();
      EXPECT_GT(meanOf(rigid), 0.05);
      // A pixel on an edge may go either way.
      for (const HdrImage& image : skinned)
        EXPECT_TRUE(samePicture(image, rigid, 6)) << mirrors.placement << mirrors.first << mirrors.second;
      for (const Instance& twin : twins) twin.remove();
    }
  }
}

}  // namespace
}  // namespace sconce::test
