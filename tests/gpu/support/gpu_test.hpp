#pragma once

#include <gtest/gtest.h>

#include <optional>

#include <sconce/sconce.hpp>

#include "assets/model_data.hpp"
#include "gpu/context.hpp"
#include "gpu/support/formulas.hpp"
#include "gpu/support/pictures.hpp"
#include "gpu/support/shapes.hpp"

namespace sconce::test {

inline constexpr float kDegree = kPi / 180;

/// Every light at every pixel, with nothing culled or cached.
inline constexpr std::string_view kReference = "lighting=reference culling=off shadow_cache=off octree=off";

/// Direct light alone ("aa=none ao=off ambient=0"), and then the changes, written as "key=value key=value".
/// SCONCE_TEST_SETTINGS may hold further changes, for all tests.
Settings plainSettings(std::string_view changes = {});

/// Turns on the validation layer, unless SCONCE_TEST_NO_VALIDATION is set. Any message fails the running test.
RendererOptions checkedOptions(std::string_view changes = {});

/// Likewise for a device with no renderer. It has the tests' profile.
gpu::ContextOptions checkedContextOptions();

/// A renderer with the tests' profile, and then these changes to it. That profile is the device's own, or with
/// SCONCE_TEST_PROFILE=desktop that of a desktop GPU.
Renderer makeRenderer(const Scene& scene, const RendererOptions& options = checkedOptions(),
                      const gpu::ProfileOverride& changes = {});

/// A software driver takes seconds to compile the shaders of a renderer, so all tests share one scene and two
/// renderers. Each test finds the scene empty, the settings plain, the views new, and a camera at the origin that
/// looks along -Z.
class GpuTest : public testing::Test {
 protected:
  GpuTest();
  ~GpuTest() override;

  Renderer& renderer();
  /// The test goes on with a renderer of its own, and a new view.
  void drawWith(Renderer own);
  /// Of the shared renderers.
  static const gpu::DeviceProfile& deviceProfile();
  /// Gives the renderer the plain settings with these changes.
  void configure(std::string_view changes) { renderer().setSettings(plainSettings(changes)); }
  View& view();
  /// Draws a frame, and returns its radiance.
  HdrImage draw();
  /// Draws until all that has moved counts as static.
  void settle();
  /// Of the last frame.
  const Statistics& statistics();
  /// Draws with the second renderer, which leaves the caches of the first alone.
  HdrImage drawTwin(std::string_view changes = kReference);
  /// As the last `drawTwin` left it.
  View& twinView() { return twinView_.value(); }

  // What these add goes when the test ends, as do all instances, lights, fog volumes, decals, emitters and cameras.
  Material addMaterial(const Surface& surface = kMatte);
  Texture addTexture(Image image);
  Texture addTextureData(TextureData data);
  Mesh addMesh(const MeshDesc& desc);
  Model addModel(ModelData data);
  Instance add(const MeshDesc& desc, const Surface& surface = kMatte, const Transform& transform = {});
  /// Faces along cross(halfRight, halfUp).
  Instance addQuad(Vec3 center, Vec3 halfRight, Vec3 halfUp, const Surface& surface = kMatte);
  /// A square about the origin that faces up.
  Instance addFloor(float width, const Surface& surface = kMatte);
  /// Its position is its centre.
  Instance addBox(Vec3 min, Vec3 max, const Surface& surface = kMatte);
  Instance addSphere(Vec3 center, float radius, const Surface& surface = kMatte);
  Light addPointLight(Vec3 position, float candela, float range = 0);

  void look(Vec3 eye, Vec3 target) { camera.setTransform(lookAt(eye, target)); }
  /// An orthographic view down from `eye` that is `height` metres from top to bottom, with -Z at the top.
  void lookDown(Vec3 eye, float height);

  /// The pixel that shows a point of the world. Throws if there is none.
  [[nodiscard]] Pixel pixelOf(Vec3 point) const;
  [[nodiscard]] Ray rayThrough(Pixel pixel) const;
  [[nodiscard]] glm::vec3 radianceAt(const HdrImage& image, Vec3 point) const { return at(image, pixelOf(point)); }
  /// Lux on a point of a `kMatte` surface, by its green channel.
  [[nodiscard]] float luxAt(const HdrImage& image, Vec3 point) const;

  Scene& scene;
  Camera camera;
  /// Of the next frame. Odd, so that a pixel lies on the camera's axis and the last tiles are partial.
  Size size{65, 49};

 private:
  std::optional<Renderer> ownRenderer_;
  std::optional<View> view_, twinView_;
  std::vector<Model> models_;
  std::vector<Material> materials_;
  std::vector<Texture> textures_;
  std::vector<Mesh> meshes_;
};

}  // namespace sconce::test
