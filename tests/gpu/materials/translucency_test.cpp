// The shadows of light that comes through a surface from behind.

#include "gpu/support/gpu_test.hpp"
#include "gpu/support/ray_tracing.hpp"

namespace sconce::test {
namespace {

constexpr Surface kPaper{.roughness = 1,
                         .doubleSided = true,
                         .specular = 0,
                         .diffuseTransmission = 0.5F,
                         .diffuseTransmissionColor = {1, 0.8F, 0.4F}};

class Translucency : public GpuTest {
 protected:
  Translucency() { look({0, 0, 3}, {}); }

  /// The brightest pixel in the left or the right half of the picture. The middle column is in neither.
  [[nodiscard]] float brightestIn(const HdrImage& image, bool right) const {
    float most = 0;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width / 2; ++x) most = std::max(most, at(image, {right ? size.width - 1 - x : x, y}).r);
    }
    return most;
  }
};

TEST_F(Translucency, AScreenShowsTheShadowsBehindItAndCastsItsOwn) {
  // Its second leaf is of the same instance, and shades the first.
  MeshDesc leaves = quadMesh({}, {1.2F, 0, 0}, {0, 1, 0});
  append(leaves, quadMesh({0.4F, 0.3F, -0.4F}, {0.25F, 0, 0}, {0, 0.2F, 0}));
  add(leaves, kPaper);
  addBox({-0.6F, -0.4F, -0.8F}, {-0.3F, 0, -0.5F});
  addQuad({0, -1.3F, 0}, {4, 0, 0}, {0, 0, -4});
  addPointLight({0.1F, 0.2F, -2}, 10, 20);
  addPointLight({-2, 1, 2}, 4, 20).setColor({0.2F, 0.4F, 1});
  look({0.5F, 0.7F, 3}, {});
  EXPECT_TRUE(sameButForEdges(draw(), traceRays(scene, camera, size), 1));

  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({1, 1, -2}, {}), .intensity = 3});
  const HdrImage truth = traceRays(scene, camera, size);
  EXPECT_TRUE(sameButForEdges(draw(), truth, 1));
  EXPECT_LT(relativeError(draw(), truth), 0.02);  // Rays start a quarter of a pixel off, and a pixel is 7 cm.
}

TEST_F(Translucency, AWallJustBehindStopsEveryLight) {
  // The wall has no thickness, and backs the left half of the sheet.
  addQuad({}, {4, 0, 0}, {0, 4, 0}, kPaper);
  const Instance wall = addQuad({}, {4, 0, 0}, {0, 8, 0});
  const Light lamp = addPointLight({0, 0.3F, -1}, 1000, 20);
  for (const float radius : {0.F, 0.1F}) {
    lamp.setSourceRadius(radius);
    for (const float gap : {1e-4F, 0.02F}) {
      wall.setPosition({-4, 0, -gap});
      const HdrImage image = draw();
      EXPECT_EQ(brightestIn(image, false), 0) << radius << ", " << gap;
      EXPECT_GT(brightestIn(image, true), 100);
    }
  }
}

TEST_F(Translucency, ACrowdLightsAWindowAndNotTheWallBesideIt) {
  addQuad({4, 0, 0}, {4, 0, 0}, {0, 4, 0}, kPaper);
  addQuad({-4, 0, 0}, {4, 0, 0}, {0, 4, 0});
  for (int i = 0; i < 64; ++i) addPointLight({0.5F * (i % 8) - 1, 0.5F * (i >> 3) - 2, -2 - 0.3F * (i % 3)}, 1);
  const HdrImage image = draw();
  EXPECT_EQ(brightestIn(image, false), 0);
  EXPECT_NEAR(meanOf(image) / meanOf(traceRays(scene, camera, size)), 1, 0.05);
}

TEST_F(Translucency, LightCrossesAShadeAsThickAsItsMaterialSays) {
  Surface surface = kPaper;
  const Instance shade = add(boxMesh({-2, -2, -0.2F}, {2, 2, 0}), surface, {.scale = {2, 2, 2}});
  addPointLight({0, 0, -2}, 8, 1000);
  EXPECT_EQ(largestOf(draw()), 0);

  surface.thickness = 0.2F;
  surface.attenuationColor = {0.5F, 0.5F, 0.5F};
  surface.attenuationDistance = 0.4F;
  shade.material().setSurface(surface);
  const HdrImage image = draw();
  for (const Vec3 point : {Vec3{}, Vec3{1.5F, 1, 0}}) {
    const Ray ray = rayThrough(pixelOf(point));
    const Vec3 seen = ray.origin - ray.direction * (ray.origin.z / ray.direction.z);
    EXPECT_TRUE(sameColor(radianceAt(image, point),
                          0.5F * expectedRadiance(kPaper, scene.lights().at(0).desc(), seen, {0, 0, 1}, {0, 0, 1})));
  }
}

}  // namespace
}  // namespace sconce::test
