#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <sconce/export.hpp>
#include <sconce/handle.hpp>
#include <sconce/math.hpp>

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
  std::string clip;                                               ///< Empty: the additive clip itself.
  double time = 0;                                                ///< Seconds into that clip.
};

/// Gives a joint, and all below it, a weight from 0 to 1.
struct MaskEntry {
  std::string joint;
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
  std::vector<MaskEntry> mask;
  ReferencePose reference;  ///< For an additive clip.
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

 private:
  friend struct SceneAccess;
  struct Owner : Handle {};
  Owner owner_;
  std::uint64_t id_ = 0;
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

  /// Stops every clip: the model goes back to its unanimated pose.
  void stop(float fadeSeconds = 0) const;

  /// The metres that clips with RootMotion::kExtract have travelled since the last call, in the model's space.
  [[nodiscard]] Vec3 takeRootMotion() const;
};

}  // namespace sconce
