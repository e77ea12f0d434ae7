#include "scene/resource_store.hpp"

#include <algorithm>

#include "assets/texture_source.hpp"
#include "scene/checks.hpp"

namespace sconce {

std::uint32_t ResourceStore::addMesh(std::shared_ptr<const MeshGeometry> geometry, Resource resource) {
  const std::uint32_t mesh = meshes.add(std::move(resource));
  if (geometry->updatable) updatableMeshes.try_emplace(mesh, geometry);
  recordAt(data_.meshes, mesh).geometry = std::move(geometry);
  data_.meshes[mesh].generation = meshes.generation(mesh);
  changes_.meshes.add(mesh);
  return mesh;
}

std::uint32_t ResourceStore::addTexture(std::shared_ptr<const TextureSource> image, Resource resource) {
  const std::uint32_t texture = textures.add(std::move(resource));
  recordAt(data_.textures, texture) = {std::move(image), textures.generation(texture)};
  changes_.textures.add(texture);
  return texture;
}

std::uint32_t ResourceStore::shareTexture(const ImageData& image, const PreparedImage& prepared) {
  for (auto [entry, end] = texturesByHash_.equal_range(image.hash); entry != end; ++entry) {
    if (!data_.textures[entry->second].image->looksLike(*image.image)) continue;
    ++textures[entry->second].users;
    return entry->second;
  }
  const std::uint32_t texture = addTexture(image.image, {.name = image.name, .fromFile = true, .hash = image.hash});
  data_.textures[texture].prepared = prepared;
  texturesByHash_.emplace(image.hash, texture);
  return texture;
}

std::uint32_t ResourceStore::addMaterial(const Surface& surface, Resource resource) {
  const std::uint32_t material = materials.add(std::move(resource));
  recordAt(data_.materials, material) = {
      .alive = true, .surface = surface, .generation = materials.generation(material)};
  changes_.materials.add(material);
  return material;
}

void ResourceStore::checkUpdate(std::uint32_t texture, Size size) const {
  const TextureSource& source = *data_.textures[texture].image;
  if (textures[texture].fromFile)
    refuse("the texture '" + textures[texture].name + "' came from a file, and cannot change: add one for that");
  if (!source.isRgba()) refuse("a texture in a BC format cannot change: add it as RGBA");
  if (size == source.size()) return;
  const auto text = [](Size of) { return std::to_string(of.width) + "x" + std::to_string(of.height); };
  refuse("a picture of " + text(size) + " cannot replace a texture of " + text(source.size()));
}

void ResourceStore::updateTexture(std::uint32_t texture, const Image& image) {
  data_.textures[texture].updated = image;
  ++data_.textures[texture].updates;
  changes_.textures.add(texture);
}

void ResourceStore::setSurface(std::uint32_t material, const Surface& surface) {
  if (data_.materials[material].surface == surface) return;
  data_.materials[material].surface = surface;
  changes_.materials.add(material);
}

void ResourceStore::setTexture(std::uint32_t material, std::size_t slot, const MaterialRecord::Slot& value) {
  MaterialRecord::Slot& current = data_.materials[material].textures[slot];
  if (current.texture == value.texture && current.sampling == value.sampling) return;
  if (value.texture != kNone) ++textures[value.texture].users;
  if (current.texture != kNone) releaseTexture(current.texture);
  current = value;
  changes_.materials.add(material);
}

void ResourceStore::releaseMesh(std::uint32_t mesh) {
  if (--meshes[mesh].users > 0) return;
  meshes.remove(mesh);
  updatableMeshes.erase(mesh);
  data_.meshes[mesh] = {};
  changes_.meshes.add(mesh);
}

void ResourceStore::releaseTexture(std::uint32_t texture) {
  if (--textures[texture].users > 0) return;
  const auto [first, end] = texturesByHash_.equal_range(textures[texture].hash);
  const auto entry = std::find_if(first, end, [&](const auto& pair) { return pair.second == texture; });
  if (entry != end) texturesByHash_.erase(entry);
  textures.remove(texture);
  data_.textures[texture] = {};
  changes_.textures.add(texture);
}

void ResourceStore::releaseMaterial(std::uint32_t material) {
  if (--materials[material].users > 0) return;
  for (std::size_t slot = 0; slot < kTextureSlotCount; ++slot) setTexture(material, slot, {});
  materials.remove(material);
  data_.materials[material] = {};
  changes_.materials.add(material);
}

}  // namespace sconce
