#include "assets/texture_source.hpp"
#include "core/convert.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

using enum HandleKind;

void checkUnused(const Resource& resource, const std::string& kind) {
  const std::string subject = "the " + kind + (resource.name.empty() ? "" : " '" + resource.name + "'");
  if (resource.fromFile) refuse(subject + " came from a file: it goes when its model is unloaded and nothing uses it");
  if (resource.users > 1) refuse(subject + " cannot be removed while it is in use");
}

std::size_t indexOf(TextureSlot slot) {
  checkEnum(slot, TextureSlot::kDiffuseTransmissionColor, "a texture slot");
  return static_cast<std::size_t>(slot);
}

const MeshGeometry& geometryOf(const Mesh& mesh) {
  const auto [scene, index] = SceneAccess::resolve(mesh, kMesh);
  return *scene.data.meshes[index].geometry;
}

}  // namespace

std::string Mesh::name() const {
  const auto [scene, mesh] = SceneAccess::resolve(*this, kMesh);
  return scene.resources.meshes[mesh].name;
}

Box Mesh::bounds() const {
  const auto [scene, mesh] = SceneAccess::resolve(*this, kMesh);
  const MeshGeometry& geometry = geometryOf(*this);
  const Aabb& bounds = geometry.updatable ? scene.resources.updatableMeshes.at(mesh).bounds() : geometry.bounds;
  return bounds.empty() ? Box{} : fromGlm(bounds);
}

std::size_t Mesh::triangleCount() const { return triangleCountOf(geometryOf(*this)); }

void Mesh::update(std::span<const Vec3> positions, std::span<const Vec3> normals) const {
  const auto [scene, mesh] = SceneAccess::resolve(*this, kMesh);
  const std::string& name = scene.resources.meshes[mesh].name;
  if (!geometryOf(*this).updatable)
    refuse("the mesh" + (name.empty() ? "" : " '" + name + "'") + " was not made updatable");
  UpdatableMesh& updatable = scene.resources.updatableMeshes.at(mesh);
  updatable.update(positions, normals, name);
  for (const std::uint32_t instance : updatable.instances) {
    scene.instances[instance].localBounds = updatable.bounds();
    scene.instances.reshape(instance);
    scene.poser.invalidateReach(scene.instances[instance].node);
  }
}

void Mesh::remove() const {
  const auto [scene, mesh] = SceneAccess::resolve(*this, kMesh);
  checkUnused(scene.resources.meshes[mesh], "mesh");
  scene.resources.releaseMesh(mesh);
}

Size Texture::size() const {
  const auto [scene, texture] = SceneAccess::resolve(*this, kTexture);
  return scene.data.textures[texture].image->size();
}

void Texture::update(const Image& image) const {
  const auto [scene, texture] = SceneAccess::resolve(*this, kTexture);
  check(image);
  scene.resources.checkUpdate(texture, image.size);
  scene.resources.updateTexture(texture, image);
}

void Texture::remove() const {
  const auto [scene, texture] = SceneAccess::resolve(*this, kTexture);
  checkUnused(scene.resources.textures[texture], "texture");
  scene.effects.checkUnused(*scene.data.textures[texture].image);
  scene.resources.releaseTexture(texture);
}

std::string Material::name() const {
  const auto [scene, material] = SceneAccess::resolve(*this, kMaterial);
  return scene.resources.materials[material].name;
}

Surface Material::surface() const {
  const auto [scene, material] = SceneAccess::resolve(*this, kMaterial);
  return scene.data.materials[material].surface;
}

void Material::setSurface(const Surface& surface) const {
  const auto [scene, material] = SceneAccess::resolve(*this, kMaterial);
  scene.resources.setSurface(material, accepted(surface));
}

Texture Material::texture(TextureSlot slot) const {
  const auto [scene, material] = SceneAccess::resolve(*this, kMaterial);
  return SceneAccess::make<Texture>(scene, kTexture, scene.data.materials[material].textures[indexOf(slot)].texture);
}

Sampling Material::sampling(TextureSlot slot) const {
  const auto [scene, material] = SceneAccess::resolve(*this, kMaterial);
  return scene.data.materials[material].textures[indexOf(slot)].sampling;
}

void Material::setTexture(TextureSlot slot, const Texture& texture, const Sampling& sampling) const {
  const auto [scene, material] = SceneAccess::resolve(*this, kMaterial);
  check(sampling);
  scene.resources.setTexture(material, indexOf(slot), {SceneAccess::indexIn(scene, texture, kTexture), sampling});
}

void Material::clearTexture(TextureSlot slot) const {
  const auto [scene, material] = SceneAccess::resolve(*this, kMaterial);
  scene.resources.setTexture(material, indexOf(slot), {});
}

void Material::remove() const {
  const auto [scene, material] = SceneAccess::resolve(*this, kMaterial);
  checkUnused(scene.resources.materials[material], "material");
  scene.resources.releaseMaterial(material);
}

}  // namespace sconce
