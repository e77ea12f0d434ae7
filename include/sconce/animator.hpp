#pragma once

#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <sconce/export.hpp>
#include <sconce/handle.hpp>
#include <sconce/math.hpp>
#include <sconce/node.hpp>

namespace sconce {

/// What a clip does at its end.
enum class PlayMode {
  kLoop,          ///< Starts again.
  kOnce,          ///< Holds its last frame.
  kOnceThenStop,  ///< Fades out at its end, over the time that it faded in.
};

/// What happens to the travel of a clip's topmost moving joint along the ground (the model's X and Z).
enum class RootMotion {
  kKeep,     ///< The model moves away from its place, as the clip has it.
  kRemove,   ///< The model walks on the spot.
  kExtract,  ///< Likewise, and Animator::takeRootMotion hands the travel to the caller.
};

/// The pose that an additive clip is measured against: only its difference from this pose is added.
struct ReferencePose {
  enum class Source { kClip, kBindPose } source = Source::kClip;  ///< The bind pose is the file's, unanimated.
  std::string clip = {};                                          ///< Empty: the additive clip itself.
  double time = 0;                                                ///< Seconds into that clip.
};

/// Gives a joint, and all below it, a weight from 0 to 1.
struct MaskEntry {
  std::string joint = {};
  float weight = 1;
};

/// How Animator::play plays a clip.
struct PlayOptions {
  PlayMode mode = PlayMode::kLoop;
  float speed = 1;   ///< Seconds of the clip to a second of the scene. May be 0 or negative.
  float weight = 1;  ///< From 0 to 1; an additive clip may go beyond 1.
  double time = 0;   ///< Seconds into the clip at which it starts.
  float fade = 0;    ///< Seconds over which it fades in, and what was on its layer fades out.

  /// A layer plays one clip at a time, and covers lower layers by its weight. Additive layers are numbered apart
  /// from the others, and come after all of them.
  int layer = 0;
  bool additive = false;  ///< Adds its difference from `reference` to the pose, and covers nothing.
  /// Empty: the whole model. Otherwise joints start at 0, and each takes the entry that is nearest above it.
  std::vector<MaskEntry> mask = {};
  ReferencePose reference = {};  ///< For an additive clip.
  RootMotion rootMotion = RootMotion::kKeep;
};

/// One playing of a clip. It goes stale once it has been stopped or replaced and has faded out. Calls that can
/// throw then give Error(kStaleHandle).
class SCONCE_API Playback {
 public:
  /// False if it is stale.
  [[nodiscard]] bool valid() const noexcept;
  /// True once a clip that does not loop has reached its end, and for a stale playback.
  [[nodiscard]] bool ended() const noexcept;

  /// Seconds into the clip.
  [[nodiscard]] double time() const;
  /// A time outside the clip wraps if it loops, and is clamped if not. Seeking yields no root motion.
  void seek(double seconds) const;

  /// As PlayOptions has them. Only an additive clip takes a reference.
  void setSpeed(float speed) const;
  void setWeight(float weight) const;
  void setReference(const ReferencePose& reference) const;

  /// Fades it out, and leaves the other clips playing.
  void stop(float fadeSeconds = 0) const;

  /// As Handle has them.
  [[nodiscard]] std::size_t hash() const noexcept;
  bool operator==(const Playback&) const = default;

 private:
  friend struct SceneAccess;
  struct Owner : Handle {};
  Owner owner_;
  std::uint64_t id_ = 0;
};

/// A playing clip has passed a time that Model::addEvent marked.
struct ClipEvent {
  std::string name = {};
  Playback playback = {};  ///< It may have stopped since.
  float weight = 0;        ///< The clip's, times how far it had faded in. A cross-fade gives the events of both clips.
};

/// What the transform of a joint is relative to.
enum class PoseSpace {
  kLocal,  ///< Its parent.
  kModel,  ///< The placed model.
  kWorld,
};

/// Three joints of a placed model, each below the one before: a hip, a knee and an ankle, or their like in an arm.
struct Limb {
  Node upper = {}, middle = {}, end = {};
};

/// How Animator::reach bends a limb. All is in world space.
struct ReachOptions {
  /// A point that the knee or elbow turns towards. Empty: the limb bends as it does, or if straight towards the model's
  /// +Z.
  std::optional<Vec3> pole = {};
  std::optional<Quat> rotation = {};  ///< For the end joint. Empty: it keeps the one that it has.
  float weight = 1;                   ///< From 0, which changes nothing, to 1.
};

/// How Animator::aim turns a joint.
struct AimOptions {
  Vec3 axis{0, 0, 1};                          ///< What is to point at the target, in the joint's own space.
  float maxAngle = std::numbers::pi_v<float>;  ///< Radians: the most that it turns.
  float weight = 1;                            ///< From 0, which changes nothing, to 1.
};

/// Plays clips on one placed model. Scene::advance moves its time.
///
///     animator.play("Run", {.fade = 0.2F});
///     animator.play("Shoot", {.mode = PlayMode::kOnceThenStop, .additive = true, .mask = {{"spine"}}});
///
/// An unknown clip or joint throws an Error that lists the valid names.
class SCONCE_API Animator : public Handle {
 public:
  /// Takes the place of what is on its layer.
  Playback play(std::string_view clip, const PlayOptions& options = {}) const;
  /// By its index in Model::clips.
  Playback play(std::size_t clip, const PlayOptions& options = {}) const;

  /// Plays every clip at once, each on its own layer from `options.layer` up: Blender writes one for each object.
  std::vector<Playback> playAll(const PlayOptions& options = {}) const;

  /// Stops every clip: the model goes back to its unanimated pose.
  void stop(float fadeSeconds = 0) const;

  /// The metres that clips with RootMotion::kExtract have travelled since the last call, in the model's space.
  [[nodiscard]] Vec3 takeRootMotion() const;

  /// The events that the last Scene::advance passed, in order.
  [[nodiscard]] std::vector<ClipEvent> events() const;

  /// The current transforms of some of the model's joints, such as all of Placement::joints. Shear is dropped.
  [[nodiscard]] std::vector<Transform> pose(std::span<const Node> joints, PoseSpace space = PoseSpace::kLocal) const;
  /// Sets the transform of each, in any order; the other joints keep theirs relative to their parents. As with
  /// Spatial::setTransform it stays, and a playing clip overrides the parts that it animates.
  void setPose(std::span<const Node> joints, std::span<const Transform> transforms,
               PoseSpace space = PoseSpace::kLocal) const;

  // The stage after the clips. Each of these calls changes the current pose at once, and the next Scene::advance
  // undoes them all: so advance, read what the clips have done, adjust it, and draw.

  /// As `setPose`, but it covers the clips by `weight`, from 0 to 1.
  void overridePose(std::span<const Node> joints, std::span<const Transform> transforms,
                    PoseSpace space = PoseSpace::kLocal, float weight = 1) const;
  /// Two-bone IK: brings the limb's end to a point in world space, or as near as its bones allow.
  void reach(const Limb& limb, Vec3 target, const ReachOptions& options = {}) const;
  /// Turns a joint by the shortest way, so that it points at a point in world space.
  void aim(const Node& joint, Vec3 target, const AimOptions& options = {}) const;
};

}  // namespace sconce

template <>
struct std::hash<sconce::Playback> {
  std::size_t operator()(const sconce::Playback& playback) const noexcept { return playback.hash(); }
};
