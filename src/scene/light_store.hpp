#pragma once

#include "scene/hierarchy.hpp"
#include "scene/light_behaviour.hpp"
#include "scene/octree.hpp"
#include "scene/resource_store.hpp"
#include "scene/shapes.hpp"

namespace sconce {

struct LightState {
  LightDesc desc;  ///< Its name is the file's for the light; its transform is unused. The colour is a fade's goal.
  Fade fade;
  Pulse pulse;
  Flicker flicker;
  std::uint32_t node = kNone;
  glm::vec3 position{0}, direction{0, 0, -1}, right{1, 0, 0};
  std::uint32_t pattern = kNone;  ///< A texture.
  LayerMask layers = kAllLayers;
  bool nodeVisible = false;
  float cutoffScale = 1;  ///< Until the scene is given a cutoff.
};

/// Blender's lighting modes scale a file's lamps by up to 683. This lowers the cutoff as much for a dim file, so that
/// its typical lamp reaches as far as Blender's default one does in candela.
float cutoffScaleFor(std::span<const LightDesc> lights);

inline Ball reachOf(const LightRecord& light) { return {light.position, light.range}; }

/// The light manager: keeps the light records and their octree in step, and runs the behaviours.
class LightStore : public Pool<LightState> {
 public:
  LightStore(SceneData& data, ChangeLog& changes, ResourceStore& resources, Hierarchy& nodes)
      : data_(data),
        changes_(changes),
        resources_(resources),
        nodes_(nodes),
        tree_(data.lightTree, changes.lightTree) {}

  /// It shines once its node has been marked as moved, and flushed.
  std::uint32_t create(std::uint32_t node, const LightDesc& desc, float cutoffScale = 1);
  void destroy(std::uint32_t light);

  void place(std::uint32_t light, const WorldState& world);
  /// Carries an edit of the light's state over to its record.
  void refresh(std::uint32_t light);
  void fadeTo(std::uint32_t light, Color color, float seconds);
  /// `texture` may be kNone.
  void setPattern(std::uint32_t light, std::uint32_t texture);

  [[nodiscard]] Color colorOf(std::uint32_t light) const;
  [[nodiscard]] float intensityOf(std::uint32_t light) const;
  [[nodiscard]] float rangeOf(std::uint32_t light) const;

  [[nodiscard]] float cutoff() const { return cutoff_; }
  /// Returns whether any range may have changed.
  bool setCutoff(float lux);

  /// Settles the fades that the scene's time has passed.
  void endFades();
  /// Brings the behaviours of the lights that touch a frustum up to the scene's time.
  void animate(const Frustum& frustum);
  /// Whether something inside the ball could cast a shadow into the frustum.
  [[nodiscard]] bool canShadow(const Ball& ball, const Frustum& frustum) const;

  [[nodiscard]] Octree& tree() { return tree_; }

 private:
  [[nodiscard]] glm::vec3 emissionOf(std::uint32_t light) const;
  void write(std::uint32_t light, const LightRecord& record);

  SceneData& data_;
  ChangeLog& changes_;
  ResourceStore& resources_;
  Hierarchy& nodes_;
  Octree tree_;
  /// A second tree holds just the lights that fade, pulse or flicker, so that steady ones cost no time each frame.
  OctreeLayout animatedLayout_;
  OctreeChanges animatedChanges_;
  Octree animatedTree_{animatedLayout_, animatedChanges_};
  std::vector<std::pair<double, std::uint32_t>> fadeEnds_;  ///< A heap of times and lights, the soonest on top.
  float cutoff_ = 0.01F;
  bool cutoffWasSet_ = false;
  float maxRange_ = 0;  ///< That any light has had.
};

}  // namespace sconce
