#include "gpu/support/gpu_test.hpp"

#include <sstream>

#include "render/shadows/shadow_types.h"
#include "render/view_state.hpp"
#include "scene/access.hpp"

namespace sconce::test {
namespace {

/// Ends the renderers while the validation layer can still fail the run.
class SharedStage : public testing::Environment {
 public:
  void TearDown() override {
    renderer.reset();
    twin.reset();
  }

  Renderer& started(std::optional<Renderer>& slot) const { return slot ? *slot : slot.emplace(makeRenderer(scene)); }

  Scene scene;
  std::optional<Renderer> renderer, twin;
};

SharedStage& stage = *static_cast<SharedStage*>(testing::AddGlobalTestEnvironment(new SharedStage));

View& sized(std::optional<View>& slot, Renderer& renderer, Size size) {
  View& view = slot ? *slot : slot.emplace(renderer, size);
  view.resize(size);
  return view;
}

template <class Handles>
void removeAll(const Handles& handles) {
  for (const auto& handle : handles) {
    if (handle.valid()) handle.remove();
  }
}

void applyTestProfile(gpu::DeviceProfile& profile) {
  profile.buildsAhead = false;  // On a GPU it takes seconds, and many tests make a renderer.
  const char* const name = std::getenv("SCONCE_TEST_PROFILE");
  if (name == nullptr) return;
  ASSERT_STREQ(name, "desktop") << "SCONCE_TEST_PROFILE names no profile";
  profile.softwareShaders = profile.exactPermutations = false;
  profile.anisotropy = profile.overlapsPasses = true;
}

}  // namespace

Settings plainSettings(std::string_view changes) {
  Settings settings;
  const char* const everywhere = std::getenv("SCONCE_TEST_SETTINGS");
  std::istringstream words("aa=none ao=off ambient=0 " + std::string(everywhere != nullptr ? everywhere : "") + " " +
                           std::string(changes));
  for (std::string word; words >> word;) settings.set(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
  return settings;
}

RendererOptions checkedOptions(std::string_view changes) {
  return {.settings = plainSettings(changes),
          .validate = std::getenv("SCONCE_TEST_NO_VALIDATION") == nullptr,
          .log = [](LogLevel, std::string_view message) { ADD_FAILURE() << message; }};
}

gpu::ContextOptions checkedContextOptions() {
  return {.validate = checkedOptions().validate, .log = checkedOptions().log, .overrideProfile = applyTestProfile};
}

Renderer makeRenderer(const Scene& scene, const RendererOptions& options, const gpu::ProfileOverride& changes) {
  return render::RendererAccess::make(scene, options, [&](gpu::DeviceProfile& profile) {
    applyTestProfile(profile);
    // A host chooses its own features.
    if (std::getenv("SCONCE_TEST_PROFILE") != nullptr && options.hostDevice == nullptr) {
      EXPECT_TRUE(profile.textureHeap && profile.int64Atomics) << "this driver cannot stand in for a desktop GPU";
    }
    if (changes) changes(profile);
  });
}

GpuTest::GpuTest() : scene(stage.scene), camera(scene.addCamera()) {
  scene.setLightCutoff(Scene().lightCutoff());
  configure({});
  renderer().setFixedLights({});
}

GpuTest::~GpuTest() {
  for (const Model& model : models_) {
    if (model.valid()) model.unload();
  }
  removeAll(scene.instances());
  removeAll(scene.lights());
  removeAll(scene.fogVolumes());
  removeAll(scene.decals());
  removeAll(scene.emitters());
  removeAll(scene.cameras());
  removeAll(materials_);
  removeAll(textures_);
  removeAll(meshes_);
}

Renderer& GpuTest::renderer() { return ownRenderer_ ? *ownRenderer_ : stage.started(stage.renderer); }

void GpuTest::drawWith(Renderer own) {
  view_.reset();
  ownRenderer_ = std::move(own);
}

const gpu::DeviceProfile& GpuTest::deviceProfile() {
  return render::RendererAccess::core(stage.started(stage.renderer))->device.profile();
}

View& GpuTest::view() { return sized(view_, renderer(), size); }

HdrImage GpuTest::draw() {
  view().draw(camera);
  return view().radiance();
}

void GpuTest::settle() {
  for (std::uint32_t frame = 0; frame <= render::kSettleFrames + 1; ++frame) view().draw(camera);
}

const Statistics& GpuTest::statistics() {
  view().wait();
  return view().statistics();
}

HdrImage GpuTest::drawTwin(std::string_view changes) {
  Renderer& twin = stage.started(stage.twin);
  twin.setSettings(plainSettings(changes));
  View& twinView = sized(twinView_, twin, size);
  twinView.draw(camera);
  return twinView.radiance();
}

Material GpuTest::addMaterial(const Surface& surface) { return materials_.emplace_back(scene.addMaterial(surface)); }
Texture GpuTest::addTexture(Image image) { return textures_.emplace_back(scene.addTexture(std::move(image))); }
Texture GpuTest::addTextureData(TextureData data) {
  return textures_.emplace_back(scene.addTextureData(std::move(data)));
}
Mesh GpuTest::addMesh(const MeshDesc& desc) { return meshes_.emplace_back(scene.addMesh(desc)); }
Model GpuTest::addModel(ModelData data) { return models_.emplace_back(sconce::addModel(scene, std::move(data))); }

Instance GpuTest::add(const MeshDesc& desc, const Surface& surface, const Transform& transform) {
  return scene.addInstance(addMesh(desc), addMaterial(surface), transform);
}

Instance GpuTest::addQuad(Vec3 center, Vec3 halfRight, Vec3 halfUp, const Surface& surface) {
  return add(quadMesh({}, halfRight, halfUp), surface, {.position = center});
}

Instance GpuTest::addFloor(float width, const Surface& surface) {
  return addQuad({}, {width / 2, 0, 0}, {0, 0, -width / 2}, surface);
}

Instance GpuTest::addBox(Vec3 min, Vec3 max, const Surface& surface) {
  const Vec3 center = (min + max) * 0.5F;
  return add(boxMesh(min - center, max - center), surface, {.position = center});
}

Instance GpuTest::addSphere(Vec3 center, float radius, const Surface& surface) {
  return add(sphereMesh(radius), surface, {.position = center});
}

Light GpuTest::addPointLight(Vec3 position, float candela, float range) {
  return scene.addLight({.transform = {.position = position}, .intensity = candela, .range = range});
}

void GpuTest::lookDown(Vec3 eye, float height) {
  camera.setTransform(lookAt(eye, eye - Vec3{0, 1, 0}, {0, 0, -1}));
  camera.setLens({.projection = Projection::kOrthographic, .height = height, .nearPlane = 0.01F, .farPlane = 100});
}

Pixel GpuTest::pixelOf(Vec3 point) const {
  const Lens lens = camera.lens();
  const glm::vec4 local = glm::inverse(toGlm(camera.worldMatrix())) * glm::vec4(toGlm(point), 1);
  const float height =
      lens.projection == Projection::kPerspective ? -2 * local.z * std::tan(lens.verticalFov / 2) : lens.height;
  const glm::vec2 extent(size.width, size.height);
  const glm::ivec2 pixel(glm::floor(extent / 2.F + glm::vec2(local.x, -local.y) * (extent.y / height)));
  if (local.z >= 0 || pixel.x < 0 || pixel.y < 0 || pixel.x >= size.width || pixel.y >= size.height) {
    throw std::out_of_range("the point is not in the picture");
  }
  return {pixel.x, pixel.y};
}

Ray GpuTest::rayThrough(Pixel pixel) const { return camera.rayThrough({pixel.x + 0.5F, pixel.y + 0.5F}, size); }

float GpuTest::luxAt(const HdrImage& image, Vec3 point) const { return radianceAt(image, point).g * kPi; }

}  // namespace sconce::test
