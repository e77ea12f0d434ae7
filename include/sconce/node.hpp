#pragma once

#include <span>
#include <string>
#include <vector>

#include <sconce/export.hpp>
#include <sconce/handle.hpp>
#include <sconce/layers.hpp>
#include <sconce/lens.hpp>
#include <sconce/math.hpp>
#include <sconce/resources.hpp>

namespace sconce {

class Instance;
class Light;
class Node;
class Placement;

/// Whatever has a place in the scene: a node, an instance, a light, a camera or a placed model.
///
/// Each stands on a node, and these calls act on that node. What a program adds gets a node of its own; what a file
/// puts on one node, such as the parts of a mesh with two materials, moves together.
class SCONCE_API Spatial : public Handle {
 public:
  /// The node that it stands on.
  [[nodiscard]] Node node() const;
  /// The placed model that it is part of, or else the nearest that it is attached to; an empty handle if there is none.
  [[nodiscard]] Placement placement() const;

  /// The node's name, or where that is empty the name that the file gave to the light or camera.
  [[nodiscard]] std::string name() const;
  void setName(std::string name) const;

  /// Relative to the parent. A playing clip overrides the parts that it animates.
  [[nodiscard]] Transform transform() const;
  void setTransform(const Transform& transform) const;
  /// These two leave the rest of the transform as it is.
  void setPosition(Vec3 position) const;
  void setRotation(Quat rotation) const;
  /// Takes the place of the transform, exactly, shear included. The last row must be (0, 0, 0, 1).
  void setMatrix(const Mat4& matrix) const;

  /// From local to world space, in the current pose.
  [[nodiscard]] Mat4 worldMatrix() const;
  [[nodiscard]] Vec3 worldPosition() const;

  /// Follows `parent`, which may be a joint, from now on, and is removed with it. The transform is kept, and is now
  /// relative to the parent. A loop is refused, and so is taking a joint out of its skeleton.
  void attachTo(const Spatial& parent) const;
  /// Likewise, but it stays where it is in the world, as a bullet hole must. A parent with a scale of 0 is refused.
  void attachInPlace(const Spatial& parent) const;
  /// Leaves the parent and stays where it is in the world.
  void detach() const;
};

/// A place in the hierarchy: a group, a joint or a marker.
class SCONCE_API Node : public Spatial {
 public:
  /// An empty handle at the top of the hierarchy.
  [[nodiscard]] Node parent() const;
  /// In the order in which they were attached.
  [[nodiscard]] std::vector<Node> children() const;
  /// Those that stand on this node itself.
  [[nodiscard]] std::vector<Instance> instances() const;
  /// The light on this node, or an empty handle.
  [[nodiscard]] Light light() const;

  /// The node's glTF `extras` (Blender's custom properties) as JSON text, with the marks of its look; empty if it has
  /// none.
  [[nodiscard]] std::string extras() const;
  /// What its model's look calls it: its name in the file, made unique. Empty if it is not of a model.
  [[nodiscard]] std::string lookName() const;

  /// Hiding a node hides the instances, and puts out the lights, on and below it.
  [[nodiscard]] bool visible() const;
  void setVisible(bool visible) const;

  /// One weight for each morph target of the node's mesh.
  [[nodiscard]] std::vector<std::string> morphNames() const;
  [[nodiscard]] std::vector<float> morphWeights() const;
  void setMorphWeights(std::span<const float> weights) const;

  /// Removes the node with everything on and below it. A joint cannot go while a skinned mesh that stays needs it.
  void remove() const;
};

/// One mesh, drawn with one material at one place.
class SCONCE_API Instance : public Spatial {
 public:
  /// It never changes.
  [[nodiscard]] Mesh mesh() const;
  [[nodiscard]] Material material() const;
  /// For this instance alone.
  void setMaterial(const Material& material) const;

  /// A hidden instance is not drawn, casts no shadow and is not found by queries.
  [[nodiscard]] bool visible() const;
  void setVisible(bool visible) const;

  /// It still receives shadows. The shadow of glass or of a blended surface is tinted; an additive one has none.
  [[nodiscard]] bool castsShadow() const;
  void setCastsShadow(bool castsShadow) const;

  /// A camera or a light counts it if they share a layer.
  [[nodiscard]] LayerMask layers() const;
  void setLayers(LayerMask layers) const;

  /// Multiplies its material's base colour, in reflections and bounce light too. White at first.
  [[nodiscard]] Color tint() const;
  void setTint(Color tint) const;

  /// Takes the place of its material's effect, and forgets its parameters. An empty handle takes it off.
  void setEffect(const Effect& effect) const;
  /// For its effect, or its material's, on this instance alone.
  void setParameter(std::string_view name, const EffectValue& value) const;
  void setParameter(std::string_view name, const Texture& texture) const;

  /// World space, in the current pose, with the reach of its effect.
  [[nodiscard]] Box bounds() const;

  /// If the node was made for this instance, it goes too, with what is attached to it.
  void remove() const;
};

/// A point of view. It looks along its local -Z, with +Y up.
class SCONCE_API Camera : public Spatial {
 public:
  /// The next frame shows a change.
  [[nodiscard]] Lens lens() const;
  void setLens(const Lens& lens) const;

  [[nodiscard]] CameraLayers layers() const;
  void setLayers(const CameraLayers& layers) const;

  /// Returns the node to attach a first-person weapon to, in the camera's space; each call gives the same one. The
  /// camera keeps its transform, and scales its own near plane to match. It needs a perspective lens.
  Node setForeground(const Foreground& foreground) const;
  /// That node, or an empty handle if there is none or it has been removed.
  [[nodiscard]] Node foregroundNode() const;
  [[nodiscard]] Foreground foreground() const;

  /// The world-space ray through a point of a picture of that size, in pixels from its top left corner.
  [[nodiscard]] Ray rayThrough(Vec2 pixel, Size picture) const;

  /// If the node was made for this camera, it goes too, with what is attached to it.
  void remove() const;
};

}  // namespace sconce
