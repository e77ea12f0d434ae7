#pragma once

#include <utility>

#include <sconce/animator.hpp>

#include "animation/clip.hpp"

namespace sconce {

/// One playing clip.
struct Track {
  const Clip* clip = nullptr;
  double time = 0;
  float speed = 1, weight = 1;
  float fadeSeconds = 0;
  int layer = 0;
  bool additive = false;
  PlayMode mode = PlayMode::kLoop;
  RootMotion rootMotion = RootMotion::kKeep;
  std::vector<float> mask;                ///< By joint, or empty.
  std::shared_ptr<const Pose> reference;  ///< Set if additive.

  std::uint64_t id = 0;
  float fadeWeight = 1;  ///< How far it has faded in.
  float fadeRate = 0;    ///< The change in `fadeWeight` per second.
  /// It has not advanced since it started or was sent to `time`, so an event at that time has yet to fire.
  bool jumped = true;

  void seek(double seconds);
  [[nodiscard]] bool ended() const;
  /// Layers apply in this order, so the additive ones come last.
  [[nodiscard]] std::pair<bool, int> layerKey() const { return {additive, layer}; }
  [[nodiscard]] float weightAt(std::uint32_t joint) const {
    return weight * fadeWeight * (mask.empty() ? 1 : mask[joint]);
  }
};

/// The tracks at the front that share a layer: more than one during a cross-fade.
template <class T>
std::span<T> tracksOfFirstLayer(std::span<T> tracks) {
  std::size_t count = 1;
  while (count < tracks.size() && tracks[count].layerKey() == tracks.front().layerKey()) ++count;
  return tracks.first(count);
}

/// An event that a track has passed.
struct PassedEvent {
  const Clip* clip = nullptr;
  std::size_t event = 0;
  std::uint64_t track = 0;
  double when = 0;  ///< From 0 to 1 over the step.
  float weight = 0;
};

/// Working memory for Mixer::evaluate, one for each thread. It grows to the largest rig and then stays.
struct MixerScratch {
  Pose sample, below;
  std::vector<float> covered, shares;
};

/// Bounds on every pose that a mixer can give until its tracks are next edited.
struct PoseLimits {
  std::vector<float> translation, scale;  ///< By joint: the maximum length, and the maximum magnitude.
  float morphWeight = 0;
};

/// The clips that play on one model: their clocks and fades, and how their layers combine.
class Mixer {
 public:
  /// Fades the track in and the others on its layer out. Returns its id.
  std::uint64_t play(Track track);
  void stop(std::uint64_t id, float fadeSeconds);
  void stopAll(float fadeSeconds);
  /// Null once the track is gone.
  [[nodiscard]] Track* find(std::uint64_t id);

  /// False if nothing moved, in which case nothing will until a track is edited.
  bool advance(double seconds);
  [[nodiscard]] Float4 takeTravel();
  /// Of the last advance, in order.
  [[nodiscard]] std::span<const PassedEvent> events() const { return events_; }

  [[nodiscard]] std::span<const Track> tracks() const { return tracks_; }

  /// Lays the tracks over `pose`, which comes in as the unanimated pose.
  void evaluate(const Rig& rig, Pose& pose, MixerScratch& scratch) const;
  void findLimits(const PlainPose& unanimated, PoseLimits& limits) const;

 private:
  void dropFaded();

  std::vector<Track> tracks_;  ///< In the order in which they apply.
  std::vector<PassedEvent> events_;
  std::uint64_t lastId_ = 0;
  Float4 travel_{};
};

}  // namespace sconce
