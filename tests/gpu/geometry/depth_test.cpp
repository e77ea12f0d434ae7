#include "gpu/glass/effect_test.hpp"
#include "gpu/support/read_back.hpp"

namespace sconce::test {
namespace {

class Depth : public Effects {
 protected:
  /// Of the last frame, from the image that a host is given.
  float depthAt(Vec3 point) {
    const gpu::Image& depth = render::RendererAccess::state(view()).frame->gbuffer().depth;
    const Pixel pixel = pixelOf(point);
    return texelsOf<float>(view(), depth).at(pixel.y * size.width + pixel.x);
  }
};

TEST_F(Depth, HoldsTheNearestSurfaceWhicheverRasteriserDrewIt) {
  // Surfaces with an effect stay with the hardware. One is before the plain wall, and one behind it and wider.
  const Effect effect = load("void changeSurface(inout Surface surface) { surface.roughness = 1.0; }");
  addQuad({0, 0, -4}, {1, 0, 0}, {0, 1, 0});
  addQuad({0, 0, -2}, {0.2F, 0, 0}, {0, 0.2F, 0}).setEffect(effect);
  addQuad({0, 0, -8}, {3.5F, 0, 0}, {0, 1, 0}).setEffect(effect);
  for (const std::string raster : {"hardware", "compute"}) {
    for (const std::string culling : {"", " culling=off"}) {
      SCOPED_TRACE(raster + culling);
      configure(("raster=" + raster).append(culling));
      draw();
      EXPECT_EQ(statistics().trianglesDrawnInCompute, raster == "compute" && deviceProfile().int64Atomics ? 2U : 0U);
      for (const Vec3 point : {Vec3{0, 0, -2}, Vec3{0.7F, 0, -4}, Vec3{2.8F, 0, -8}})
        EXPECT_NEAR(depthAt(point), camera.lens().nearPlane / -point.z, 1e-6) << point.z;
      EXPECT_EQ(depthAt({0, 1.4F, -4}), 0);
    }
  }
}

TEST_F(Depth, PostersJustBeforeAWallAllShow) {
  struct Shot {
    Lens lens;
    float distance, gap;
  };
  const auto orthographic = [](float far) {
    return Lens{.projection = Projection::kOrthographic, .height = 8, .nearPlane = 0.1F, .farPlane = far};
  };
  size = {64, 64};
  const Material green = addMaterial({.baseColor = {0, 1, 0}, .unlit = true});
  const Mesh poster = addMesh(quadMesh({}, {0.4F, 0, 0}, {0, 0.4F, 0}));
  // Ties go by the instance's number, so the posters have all kinds of them.
  for (int i = 0; i < 64; ++i) scene.addInstance(poster, green, {{i % 8 - 3.5F, (i >> 3) - 3.5F, 0}});
  const Mesh strip = addMesh(quadMesh({}, {5, 0, 0}, {0, 0.5F, 0}));
  const Material red = addMaterial({.baseColor = {1, 0, 0}, .unlit = true});
  std::vector<Instance> wall(8);
  for (Instance& row : wall) row = scene.addInstance(strip, red);

  for (const auto& [lens, distance, gap] :
       {Shot{orthographic(1000), 10, 0.001F}, Shot{orthographic(10'000), 10, 0.005F},
        Shot{orthographic(1000), 500, 0.001F}, Shot{{.verticalFov = 0.01F, .nearPlane = 1}, 800, 0.003F}}) {
    camera.setLens(lens);
    look({0, 0, distance}, {});
    for (std::size_t i = 0; i < wall.size(); ++i) wall[i].setPosition({0, i - 3.5F, -gap});
    for (const char* raster : {"raster=hardware", "raster=compute"}) {
      configure(raster);
      const HdrImage image = draw();
      int seen = 0;
      for (int i = 0; i < 64; ++i) seen += at(image, {8 * (i % 8) + 4, 8 * (i / 8) + 4}).g > 0.5F ? 1 : 0;
      EXPECT_EQ(seen, 64) << raster << ", from " << distance << " m, with the far plane at " << lens.farPlane;
    }
  }
}

}  // namespace
}  // namespace sconce::test
