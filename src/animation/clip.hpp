#pragma once

#include <optional>

#include "animation/timeline.hpp"

namespace sconce {

/// A clip, laid out for sampling on one rig.
struct Clip {
  /// A joint that the clip animates, with boxes around every value that it gives. Empty for a part left alone.
  struct Range {
    std::uint32_t joint = 0;
    Aabb translation, scale;
  };
  /// The topmost joint that moves.
  struct Root {
    std::uint32_t joint = 0;
    Timeline path;  ///< Its translation, as that of joint 0.
    Matrix parentToModel, modelToParent;
  };

  struct Event {
    std::string name;
    double time = 0;  ///< Seconds, within the clip.
  };

  float duration = 0;
  bool isPose = false;        ///< A static pose, of two keys at most: an additive reference, and then the pose.
  std::vector<Event> events;  ///< In the order in which they were added.
  std::vector<Timeline> timelines;
  std::vector<std::uint32_t> blocks;  ///< The joint blocks that it animates.
  std::vector<Range> ranges;
  float maxMorphWeight = 0;  ///< In magnitude.
  std::optional<Root> root;
  std::vector<PropertyCurve> properties;
};

/// Every channel's node must be a joint of the rig.
Clip compileClip(const ClipData& data, const Rig& rig);

/// Overwrites what the clip animates, and leaves the rest.
void sampleClip(const Clip& clip, float time, std::span<JointBlock> joints, std::span<float> morphWeights);

/// How far the clip's root has gone along the model's X and Z since time 0.
Float4 rootTravel(const Clip& clip, float time);

}  // namespace sconce
