#pragma once

#include <string>
#include <unordered_map>

#include "scene/pool.hpp"
#include "scene/updatable_mesh.hpp"

namespace sconce {

struct Resource {
  std::string name;
  std::uint32_t users = 1;  ///< Whoever added it, and each instance, material or model that needs it.
  bool fromFile = false;
  std::uint64_t hash = 0;  ///< Of a file's image.
};

/// Meshes, textures and materials. Each lives until its last user releases it; adding one counts as a use.
class ResourceStore {
 public:
  ResourceStore(SceneData& data, ChangeLog& changes) : data_(data), changes_(changes) {}

  std::uint32_t addMesh(std::shared_ptr<const MeshGeometry> geometry, Resource resource);
  std::uint32_t addTexture(std::shared_ptr<const TextureSource> image, Resource resource);
  /// Uses the texture that has the same pixels, if a file has brought one.
  std::uint32_t shareTexture(const ImageData& image, const PreparedImage& prepared);
  std::uint32_t addMaterial(const Surface& surface, Resource resource);

  /// Throws unless the texture can take new texels of that size.
  void checkUpdate(std::uint32_t texture, Size size) const;
  void updateTexture(std::uint32_t texture, const Image& image);
  void setSurface(std::uint32_t material, const Surface& surface);
  void setTexture(std::uint32_t material, std::size_t slot, const MaterialRecord::Slot& value);

  void releaseMesh(std::uint32_t mesh);
  void releaseTexture(std::uint32_t texture);
  void releaseMaterial(std::uint32_t material);

  Pool<Resource> meshes, textures, materials;
  std::unordered_map<std::uint32_t, UpdatableMesh> updatableMeshes;

 private:
  SceneData& data_;
  ChangeLog& changes_;
  std::unordered_multimap<std::uint64_t, std::uint32_t> texturesByHash_;
};

}  // namespace sconce
