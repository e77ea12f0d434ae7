#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <sconce/animator.hpp>
#include <sconce/export.hpp>
#include <sconce/light.hpp>
#include <sconce/load_options.hpp>
#include <sconce/model_desc.hpp>
#include <sconce/node.hpp>
#include <sconce/settings.hpp>

namespace sconce {

/// One animation of a model.
struct ClipInfo {
  std::string name = {};
  float duration = 0;  ///< Seconds.
};

/// Says which joint of a model takes the motion of a joint of another, by their names.
struct JointMatch {
  std::string source = {};
  std::string target = {};  ///< Empty: none does.
};

/// A placed copy of a model, with nodes, instances, lights, cameras and a pose of its own. Its node is the parent of
/// the file's top nodes. Lists are in the file's order, depth first, and then what its look adds, without what
/// has been removed.
class SCONCE_API Placement : public Spatial {
 public:
  /// Plays clips on this copy alone.
  [[nodiscard]] Animator animator() const;

  using Spatial::node;
  /// The first node or joint of that name. An unknown name throws an Error that lists valid ones.
  [[nodiscard]] Node node(std::string_view name) const;

  /// What the file brought, without what a program has attached.
  [[nodiscard]] std::vector<Node> nodes() const;
  [[nodiscard]] std::vector<Instance> instances() const;
  [[nodiscard]] std::vector<Light> lights() const;
  [[nodiscard]] std::vector<Camera> cameras() const;
  /// The nodes that Model::joints names.
  [[nodiscard]] std::vector<Node> joints() const;

  /// Of its visible instances: world space, in the current pose. All zero if there are none.
  [[nodiscard]] Box bounds() const;

  /// Shows or hides it, with its lights and whatever is attached to it.
  void setVisible(bool visible) const;
  /// These set it on each of its instances.
  void setCastsShadow(bool castsShadow) const;
  void setLayers(LayerMask layers) const;
  void setTint(Color tint) const;
  /// As Instance has them, for all of its instances.
  void setEffect(const Effect& effect) const;
  void setParameter(std::string_view name, const EffectValue& value) const;
  void setParameter(std::string_view name, const Texture& texture) const;
  /// Takes the materials of one of Model::variants, or with an empty name the file's defaults.
  void setVariant(std::string_view name) const;

  /// Removes it, and whatever is attached to it. The model stays loaded.
  void remove() const;
};

/// A loaded file. Nothing of it shows until it is placed; its copies share meshes, materials and clips.
class SCONCE_API Model : public Handle {
 public:
  /// Adds a copy to the scene. No clip plays until its animator is told to.
  Placement place(const Transform& transform = {}) const;

  /// What the loader repaired or left out, and the entries of its look that have found no object, one line each.
  [[nodiscard]] std::vector<std::string> warnings() const;
  /// The program that wrote the file, as that names itself.
  [[nodiscard]] std::string generator() const;
  /// The file's, then those of `addClip`.
  [[nodiscard]] std::vector<ClipInfo> clips() const;
  /// The names of the nodes that its skins use, parents first.
  [[nodiscard]] std::vector<std::string> joints() const;
  /// The names of its KHR_materials_variants.
  [[nodiscard]] std::vector<std::string> variants() const;
  /// An edit shows on every placed copy.
  [[nodiscard]] std::vector<Material> materials() const;

  /// The text of its look, or empty if it has none. docs/look.md has the format.
  [[nodiscard]] std::string look() const;
  /// Takes the place of its look, on all placed copies too, and touches only the objects whose entries differ. No file
  /// is written. Images that are new to it are read as `options` says. A malformed text changes nothing.
  void setLook(std::string_view text, const LoadOptions& options = {}) const;
  /// `base`, with the settings that the file and its look have in place of its own.
  [[nodiscard]] Settings settings(Settings base = {}) const;

  /// Copies a clip and its events from another model to this one, under `newName` if that is given. Joints are matched
  /// by name, whatever the case and without prefixes such as `mixamorig:`, and then by what the usual humanoid names
  /// mean. The motion is fitted to this model's size, rest pose and facing. Returns the animated joints that found no
  /// match; throws if no joint did, or no limb. `source` may then be unloaded.
  std::vector<std::string> addClip(const Model& source, std::string_view clip, std::string_view newName = {}) const;
  /// Likewise, but these matches come first.
  std::vector<std::string> addClip(const Model& source, std::string_view clip, std::string_view newName,
                                   const std::vector<JointMatch>& jointMap) const;
  /// Adds a clip from code. It must have a name that no other has.
  void addClip(const ClipDesc& desc) const;
  /// Marks a time in a clip, in seconds, for Animator::events to report on every placed copy.
  void addEvent(std::string_view clip, double time, std::string_view name) const;

  /// Removes every placed copy, and the meshes, materials and textures that nothing else uses.
  void unload() const;
};

}  // namespace sconce
