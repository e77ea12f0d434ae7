#include "animation/deform.hpp"
#include "gpu/support/random_level.hpp"

namespace sconce::test {
namespace {

class Deforming : public RandomLevelTest {
 protected:
  static MeshDesc rigidCopy(const MeshGeometry& mesh, const DeformedVertices& vertices) {
    MeshDesc desc{.indices = {mesh.indices.begin(), mesh.indices.begin() + mesh.drawnIndexCount}};
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      const glm::vec4 tangent = vertices.tangents[i];
      desc.positions.push_back(fromGlm(vertices.positions[i]));
      desc.normals.push_back(fromGlm(vertices.normals[i]));
      desc.tangents.push_back({tangent.x, tangent.y, tangent.z, tangent.w});
      desc.uv0.push_back({mesh.uv0[i].x, mesh.uv0[i].y});
    }
    return desc;
  }
};

TEST_F(Deforming, SkinsAndMorphsEqualTheCpuTwin) {
  const ModelData data = bendyBall();
  const MeshGeometry& mesh = *data.meshes[0].primitives[0].geometry;
  const Model model = addModel(data);
  model.place({{-2.5F, 1, 0}});  // Each copy has a pose of its own.
  const Placement ball = model.place();
  const Material material = model.materials().at(0);
  material.setTexture(TextureSlot::kNormal, addTexture({{1, 1}, {160, 140, 250, 255}}));
  addPointLight({2, 5, 3}, 100, 20);
  look({0, 3, 4}, {0, 1, 0});
  for (int pose = 0; pose < 6; ++pose) {
    std::vector<Affine> joints;
    for (const char* name : {"low", "high", "side"}) {
      ball.node(name).setTransform({{between(-0.3F, 0.3F), between(1.3F, 1.7F), 0},
                                    rotationAbout(randomPlace(), between(-0.5F, 0.5F)),
                                    {between(0.8F, 1.3F), 1, 1}});
      joints.emplace_back(toGlm(ball.node(name).worldMatrix()));
    }
    const std::array weights{between(-1, 1), pose % 2 * between(0, 1)};
    ball.node("ball").setMorphWeights(weights);
    const HdrImage deformed = draw();

    ball.setVisible(false);
    const Instance twin = scene.addInstance(addMesh(rigidCopy(mesh, deform(mesh, joints, weights))), material);
    // A pixel on an edge may go either way.
    EXPECT_TRUE(samePicture(deformed, drawTwin(), 4)) << "pose " << pose;
    twin.remove();
    ball.setVisible(true);
  }
}

}  // namespace
}  // namespace sconce::test
