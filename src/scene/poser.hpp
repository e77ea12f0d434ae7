#pragma once

#include <functional>

#include "scene/model_reach.hpp"
#include "scene/reach.hpp"

namespace sconce {

class WorkerPool;

/// Runs the clocks of all placed models, and poses a model only once something is about to look at it.
class Poser {
 public:
  using Wanted = std::function<bool(const ModelReach&)>;

  explicit Poser(SceneState& scene);
  ~Poser();

  void setThreadCount(std::size_t count);
  /// For when the scene's job system has changed.
  void restartWorkers();

  void markStale(std::uint32_t placement);
  /// Says that a placement's tracks have been edited.
  void markPlaying(std::uint32_t placement);
  /// Says that something at or below a node has changed that may enlarge the bounds of the models that it is part of.
  void invalidateReach(std::uint32_t node);

  /// Lays a transform over the clips' until the next advance.
  void overrideJoint(std::uint32_t placement, const JointOverride& value);

  void advance(double seconds);

  /// Poses the models that move a node, or any above it.
  void settle(std::uint32_t node);
  /// Poses the stale models that are wanted, and those that cost no more to pose than to test.
  void poseWhere(const Wanted& wanted);

 private:
  /// What one thread works in, and what it leaves for the caller's thread to act on.
  struct Workspace {
    Pose pose;
    MixerScratch mixing;
    std::vector<MatrixBlock> local, skin;
    std::vector<Matrix> inModel;
    std::vector<std::uint32_t> movedNodes, deformedInstances;
  };

  bool isDue(std::uint32_t index, const Wanted& wanted);
  void poseDue();
  void prefetchAhead(std::size_t next) const;
  void takeEdits(PlacementState& placement) const;
  void pose(PlacementState& placement, Workspace& space, bool everyNode = false) const;
  void moveNode(const PlacementState& placement, NodeJoint of, Workspace& space) const;
  void deform(const PlacementState& placement, const Deformer& deformer, Workspace& space) const;
  void commit(Workspace& space);

  SceneState& scene_;
  ChangedSet playing_, stale_, overridden_;
  std::vector<std::uint32_t> due_;
  ReachFinder reachFinder_;
  std::vector<Workspace> spaces_;  ///< By thread.
  std::unique_ptr<WorkerPool> workers_;
};

}  // namespace sconce
