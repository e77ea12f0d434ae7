#include <cstring>

#include "gpu/support/gpu_test.hpp"
#include "render/view_state.hpp"

namespace sconce::test {
namespace {

class Depth : public GpuTest {
 protected:
  /// Of the last frame, from the image that a host is given.
  float depthAt(Vec3 point) {
    const auto& state = render::RendererAccess::state(view());
    state.core->commands.begin();
    const gpu::Buffer depths = state.core->readBack(state.frame->gbuffer().depth, sizeof(float));
    const Pixel pixel = pixelOf(point);
    float depth = 0;
    std::memcpy(&depth, depths.mapped() + sizeof(float) * (pixel.y * size.width + pixel.x), sizeof(depth));
    return depth;
  }
};

TEST_F(Depth, HoldsTheNearestSurfaceWhicheverRasteriserDrewIt) {
  // Masked surfaces stay with the hardware. One is before the plain wall, and one behind it and wider.
  addQuad({0, 0, -4}, {1, 0, 0}, {0, 1, 0});
  addQuad({0, 0, -2}, {0.2F, 0, 0}, {0, 0.2F, 0}, {.alphaMode = AlphaMode::kMask});
  addQuad({0, 0, -8}, {3.5F, 0, 0}, {0, 1, 0}, {.alphaMode = AlphaMode::kMask});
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

}  // namespace
}  // namespace sconce::test
