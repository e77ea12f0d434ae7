#pragma once

#include <cstddef>
#include <span>
#include <string>

#include <sconce/effect.hpp>
#include <sconce/export.hpp>
#include <sconce/handle.hpp>
#include <sconce/image.hpp>
#include <sconce/math.hpp>
#include <sconce/surface.hpp>

// What instances are made of. Nothing here can be removed while it is in use: `remove` then throws
// Error(kInvalidArgument). What came from a file goes when its model is unloaded and nothing else uses it.

namespace sconce {

/// Geometry, shared by any number of instances.
class SCONCE_API Mesh : public Handle {
 public:
  [[nodiscard]] std::string name() const;
  /// In the mesh's own space.
  [[nodiscard]] Box bounds() const;
  /// 0 for lines and points.
  [[nodiscard]] std::size_t triangleCount() const;
  /// Moves every vertex of a mesh that was made `updatable`. Shadows, rays and motion vectors follow. With no normals
  /// given, smooth ones are worked out.
  void update(std::span<const Vec3> positions, std::span<const Vec3> normals = {}) const;
  void remove() const;
};

/// An image, shared by any number of materials.
class SCONCE_API Texture : public Handle {
 public:
  [[nodiscard]] Size size() const;
  /// Replaces the texels of one that the program added as RGBA, with an image of the same size. It is cheap enough for
  /// every frame. View::copyTo does the same with a view's picture.
  void update(const Image& image) const;
  void remove() const;
};

/// How a surface looks. An edit shows on every instance that uses it.
class SCONCE_API Material : public Handle {
 public:
  [[nodiscard]] std::string name() const;
  /// As Node has it. It searches the scene's models.
  [[nodiscard]] std::string lookName() const;

  /// To change one number, edit a copy and set that.
  [[nodiscard]] Surface surface() const;
  void setSurface(const Surface& surface) const;

  /// An empty handle if the slot has no texture.
  [[nodiscard]] Texture texture(TextureSlot slot) const;
  [[nodiscard]] Sampling sampling(TextureSlot slot) const;
  /// The texture multiplies the numbers of the surface that its slot stands for.
  void setTexture(TextureSlot slot, const Texture& texture, const Sampling& sampling = {}) const;
  void clearTexture(TextureSlot slot) const;

  /// For its instances that have no effect of their own. An empty handle takes it off.
  void setEffect(const Effect& effect) const;

  void remove() const;
};

}  // namespace sconce
