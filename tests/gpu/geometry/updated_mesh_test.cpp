#include <gmock/gmock.h>

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

class UpdatedMeshes : public GpuTest {
 protected:
  static MeshDesc updatable(MeshDesc desc) {
    desc.updatable = true;
    return desc;
  }
};

TEST_F(UpdatedMeshes, LookAndCastAsAMeshMadeInThatShapeDoes) {
  addFloor(20);
  addPointLight({1, 5, 1}, 100, 30);
  look({0, 4, 5}, {0, 1, 0});
  MeshDesc desc = sphereMesh(0.2F, 32);
  const Instance first = add(updatable(desc), kMatte, {.position = {-1.5F, 1, 0}});
  const Instance second = scene.addInstance(first.mesh(), first.material(), {.position = {1.5F, 1, 0}});
  settle();
  for (int frame = 0; frame < 4; ++frame) {
    for (Vec3& position : desc.positions) position = position * 1.3F + Vec3{0, 0.1F, 0};
    first.mesh().update(desc.positions, desc.normals);
    draw();
  }
  EXPECT_EQ(statistics().gpuAllocations, 0U);
  const HdrImage updated = draw();
  for (const Instance& instance : {first, second}) {
    add(desc, kMatte, instance.transform());
    instance.setVisible(false);
  }
  EXPECT_TRUE(samePicture(updated, drawTwin(std::string(kReference) + " lod=off"), 2 * kSliverPixels));
}

TEST_F(UpdatedMeshes, NormalsAndTheirMapFollowATurn) {
  const Material material = addMaterial();
  material.setTexture(TextureSlot::kNormal, addTexture({{1, 1}, {200, 100, 230, 255}}));
  addPointLight({1, 1, 0}, 10, 30);
  const MeshDesc turned = quadMesh({0, 0, -3}, {0, 1, 0}, {-1, 0, 0.5F});
  const Instance sheet = scene.addInstance(addMesh(updatable(quadMesh({}, {1, 0, 0}, {0, 0, -1}))), material);
  sheet.mesh().update(turned.positions);
  const HdrImage updated = draw();
  sheet.remove();
  scene.addInstance(addMesh(turned), material);
  EXPECT_GT(meanOf(updated), 0.01);
  EXPECT_TRUE(samePicture(updated, draw()));
}

TEST_F(UpdatedMeshes, RaysFollow) {
  configure("gi=on");
  addQuad({0, 0, -2}, {5, 0, 0}, {0, 5, 0}, {.metallic = 1, .roughness = 0});
  const Instance sign = add(updatable(quadMesh({50, 0, 1}, {-1, 0, 0}, {0, 1, 0})), glowing(3));
  EXPECT_EQ(radianceAt(draw(), {0, 0, -2}).g, 0);
  sign.mesh().update(quadMesh({0, 0, 1.5F}, {-1, 0, 0}, {0, 1, 0}).positions);
  view().cut();
  EXPECT_NEAR(radianceAt(draw(), {0, 0, -2}).g, 3, 0.1);
  EXPECT_NEAR(scene.raycast({{}, {0, 0, 1}}).value_or(RayHit{}).distance, 1.5, 1e-5);
}

TEST_F(UpdatedMeshes, BadVerticesAreNamedAndChangeNothing) {
  MeshDesc desc = quadMesh({}, {1, 0, 0}, {0, 1, 0});
  const auto refuses = [&](const Mesh& mesh, const char* words) {
    EXPECT_THAT([&] { mesh.update(desc.positions); }, testing::ThrowsMessage<Error>(testing::HasSubstr(words)));
  };
  refuses(addMesh(desc), "updatable");
  const Mesh mesh = addMesh(updatable(desc));
  desc.positions[0].x = 9;
  desc.positions[2].y = std::numeric_limits<float>::quiet_NaN();
  refuses(mesh, "positions[2]");
  desc.positions.pop_back();
  refuses(mesh, "3 elements, not 4");
  EXPECT_EQ(mesh.bounds().max.x, 1);
}

}  // namespace
}  // namespace sconce::test
