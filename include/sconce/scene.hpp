#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <sconce/asset.hpp>
#include <sconce/decal.hpp>
#include <sconce/effect.hpp>
#include <sconce/emitter.hpp>
#include <sconce/error.hpp>
#include <sconce/export.hpp>
#include <sconce/fog.hpp>
#include <sconce/image.hpp>
#include <sconce/light.hpp>
#include <sconce/load_options.hpp>
#include <sconce/mesh_desc.hpp>
#include <sconce/model.hpp>
#include <sconce/node.hpp>
#include <sconce/resources.hpp>
#include <sconce/texture_data.hpp>

namespace sconce {

/// How much a scene holds, whether hidden or not.
struct SceneCounts {
  std::size_t meshes = 0, materials = 0, textures = 0;
  std::size_t nodes = 0, instances = 0, lights = 0, cameras = 0;
  std::uint64_t triangles = 0;  ///< Summed over the instances.
};

/// Where a ray first meets a triangle, in world space.
struct RayHit {
  Instance instance = {};
  float distance = 0;  ///< Metres from the ray's origin.
  Vec3 position = {};
  Vec3 normal = {};  ///< The triangle's, of unit length, on the side that the ray came from.
};

/// What a spatial query found, in no particular order: the visible instances whose bounding boxes it touches, and
/// the shining point and spot lights whose range it touches.
struct Found {
  std::vector<Instance> instances = {};
  std::vector<Light> lights = {};
};

/// Everything that is drawn. It needs no GPU.
///
///     sconce::Scene scene;
///     scene.load("level.glb").place();
///     sconce::Light lamp = scene.addLight({.transform = {.position = {0, 2, 0}}, .intensity = 50});
///     sconce::Camera camera = scene.addCamera(sconce::lookAt({0, 2, 5}, {0, 1, 0}));
///
/// Use a scene and its handles from one thread at a time, even to read. A value that is not finite or out of range
/// throws Error(kInvalidArgument), and a call that throws leaves the scene as it was. One that rounding has taken
/// just past its limit, such as an alpha of -1e-8 at the end of a fade, counts as the limit.
class SCONCE_API Scene {
 public:
  Scene();
  ~Scene();
  /// Handles follow the scene to its new owner.
  Scene(Scene&&) noexcept;
  Scene& operator=(Scene&&) noexcept;

  /// Reads a .gltf or .glb file; Model::place shows it. An image that another file brought is not stored again.
  Model load(const std::filesystem::path& path, const LoadOptions& options = {});
  /// Likewise for what `loadAsset` has read, which is quick: meshes and images are shared with the asset.
  Model add(const Asset& asset);

  /// Makes a model with a skeleton from code. Model::addClip gives it clips.
  Model buildModel(const ModelDesc& desc);

  /// Reads an effect's GLSL, or what `compileEffect` made of it. An error names the file and the line.
  Effect loadEffect(const std::filesystem::path& path, const EffectOptions& options = {});

  /// These copy what they are given. What they add stays until it is removed, or the scene goes.
  Mesh addMesh(const MeshDesc& desc);
  Texture addTexture(Image image);
  /// For BC formats, mip levels of the host's own, and texels that may be compressed.
  Texture addTextureData(TextureData data);
  /// To be shared by any number of instances; textures are set on its handle.
  Material addMaterial(const Surface& surface = {});
  /// Each of these stands on a new node at the top of the hierarchy, so its transform is in world space.
  Instance addInstance(const Mesh& mesh, const Material& material, const Transform& transform = {});
  Light addLight(const LightDesc& desc);
  Camera addCamera(const Transform& transform = {}, const Lens& lens = {});
  FogVolume addFogVolume(const Fog& fog, const Transform& transform = {});
  Decal addDecal(const Material& material, const Transform& transform, const DecalDesc& desc = {});
  Emitter addEmitter(const EmitterDesc& desc, const Transform& transform = {});
  Node addNode(const Transform& transform = {});

  /// Moves time forward, for clips, fades, pulses, flicker, particles and decals. Poses are worked out later, for what
  /// is looked at.
  void advance(double seconds);
  /// Seconds: the sum of all advances.
  [[nodiscard]] double time() const;

  /// Lux. A light with no range of its own reaches as far as it is brighter than this. 0.01 at first.
  /// Until it is set, it is lower for the lights of a file whose lamps are all dim, as some of Blender's modes make
  /// them.
  [[nodiscard]] float lightCutoff() const;
  void setLightCutoff(float lux);

  /// How many threads pose models, the caller's included. 1 at first.
  void setAnimationThreads(int count);
  /// The host's job system, for posing and for the scene's other parallel work. The scene keeps a copy.
  void setJobs(JobCallback jobs);

  /// The first with that name, its node's or its own in the file; an empty handle if there is none. These search
  /// the whole scene, so keep the handle.
  [[nodiscard]] Light findLight(std::string_view name) const;
  [[nodiscard]] Camera findCamera(std::string_view name) const;
  [[nodiscard]] FogVolume findFogVolume(std::string_view name) const;
  [[nodiscard]] Emitter findEmitter(std::string_view name) const;
  [[nodiscard]] Node findNode(std::string_view name) const;

  /// By index, which until something is removed is the order in which they were added.
  [[nodiscard]] std::vector<Instance> instances() const;
  [[nodiscard]] std::vector<Light> lights() const;
  [[nodiscard]] std::vector<Camera> cameras() const;
  [[nodiscard]] std::vector<FogVolume> fogVolumes() const;
  [[nodiscard]] std::vector<Decal> decals() const;
  [[nodiscard]] std::vector<Emitter> emitters() const;

  /// Whether the handle is valid and of this scene.
  [[nodiscard]] bool contains(const Handle& handle) const noexcept;
  /// Takes constant time.
  [[nodiscard]] SceneCounts counts() const;
  /// Of the visible instances, in the current pose. All zero if there are none.
  [[nodiscard]] Box bounds() const;

  /// In world space. A ray reaches `maxDistance` metres.
  [[nodiscard]] Found query(const Box& box) const;
  [[nodiscard]] Found query(const Sphere& sphere) const;
  [[nodiscard]] Found query(const Ray& ray, float maxDistance = std::numeric_limits<float>::infinity()) const;
  /// In a camera's frustum, for a picture of that width / height. What is just outside an edge may be found too.
  [[nodiscard]] Found query(const Camera& camera, float aspect) const;
  /// Likewise, inside planes (a, b, c, d) that keep the points where ax + by + cz + d >= 0. Six at most.
  [[nodiscard]] Found query(std::span<const Vec4> planes) const;

  /// The nearest triangle of a visible instance, from either side, in the current pose. Alpha is ignored.
  [[nodiscard]] std::optional<RayHit> raycast(const Ray& ray,
                                              float maxDistance = std::numeric_limits<float>::infinity()) const;

 private:
  friend struct SceneAccess;
  std::shared_ptr<class SceneState> state_;
};

}  // namespace sconce
