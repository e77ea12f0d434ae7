#include "animation/mixer.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "animation/blend.hpp"

namespace sconce {
namespace {

void fadeOut(Track& track, float seconds) {
  if (seconds <= 0) track.fadeWeight = 0;
  const float rate = track.fadeWeight > 0 ? -track.fadeWeight / seconds : -1;
  track.fadeRate = std::min(track.fadeRate, rate);
}

/// Lists the events that the track is about to pass: after its time, up to and including the end of the step.
void findEvents(const Track& track, double seconds, std::vector<PassedEvent>& passed) {
  // Bounds the work after a step of any length.
  constexpr int kMaxLaps = 16;
  const Clip& clip = *track.clip;
  const double step = seconds * track.speed;
  if (step == 0) return;
  const int laps = track.mode == PlayMode::kLoop && clip.duration > 0 ? kMaxLaps : 1;
  for (std::size_t event = 0; event < clip.events.size(); ++event) {
    const double at = clip.events[event].time;
    for (int lap = 0; lap < laps; ++lap) {
      // The end is rounded as Track::seek will round it, so that no event falls between two steps, or into both.
      const double shift = std::copysign(lap * static_cast<double>(clip.duration), step);
      const double from = track.time - shift, to = track.time + step - shift;
      if (step > 0 ? at > to : at < to) break;
      if ((step > 0 ? at <= from : at >= from) && !(track.jumped && at == track.time && lap == 0)) continue;
      const double when = (at - from) / step;
      const double fadeWeight = std::clamp(track.fadeWeight + track.fadeRate * seconds * when, 0.0, 1.0);
      if (track.fadeRate < 0 && fadeWeight == 0) break;
      passed.push_back({&clip, event, track.id, when, static_cast<float>(track.weight * fadeWeight)});
    }
  }
}

/// Returns the root motion that the step extracts.
Float4 advanceClock(Track& track, double seconds) {
  const Clip& clip = *track.clip;
  const double before = track.time, unwrapped = before + seconds * track.speed;
  track.seek(unwrapped);
  track.jumped = track.jumped && seconds * track.speed == 0;
  if (track.rootMotion != RootMotion::kExtract || clip.duration <= 0) return Float4{};
  const double laps = track.mode == PlayMode::kLoop ? std::round((unwrapped - track.time) / clip.duration) : 0;
  return rootTravel(clip, static_cast<float>(track.time)) - rootTravel(clip, static_cast<float>(before)) +
         rootTravel(clip, clip.duration) * static_cast<float>(laps);
}

void sampleTrack(const Track& track, Pose& pose) {
  const Clip& clip = *track.clip;
  // Looping a pose would flash between it and its reference.
  const bool held = clip.isPose && track.additive && track.mode == PlayMode::kLoop;
  const float time = held ? clip.duration : static_cast<float>(track.time);
  sampleClip(clip, time, pose.joints, pose.morphWeights);
  if (track.rootMotion != RootMotion::kKeep && clip.root) {
    JointPose root = pose.joint(clip.root->joint);
    root.translation -= transformVector(clip.root->modelToParent, rootTravel(clip, time));
    pose.setJoint(clip.root->joint, root);
  }
}

void blend(const Rig& rig, Pose& pose, const Pose& other, float weight, std::span<const float> mask) {
  blendJoints(pose.joints, other.joints, weight, mask);
  for (std::size_t i = 0; i < pose.morphWeights.size(); ++i) {
    const float t = mask.empty() ? weight : weight * mask[rig.weightJoints[i]];
    pose.morphWeights[i] = std::lerp(pose.morphWeights[i], other.morphWeights[i], t);
  }
}

void applyTrack(const Rig& rig, const Track& track, Pose& pose, MixerScratch& scratch) {
  const float weight = track.weight * track.fadeWeight;
  if (weight <= 0) return;
  if (weight >= 1 && track.mask.empty()) return sampleTrack(track, pose);
  scratch.sample = pose;
  sampleTrack(track, scratch.sample);
  blend(rig, pose, scratch.sample, weight, track.mask);
}

/// A weighted mean of the tracks, in which the pose below has whatever weight they leave. Blending one after the
/// other would let the pose below show through in the middle of the fade.
void crossFade(const Rig& rig, std::span<const Track> tracks, Pose& pose, MixerScratch& scratch) {
  const auto count = static_cast<std::uint32_t>(rig.joints.size());
  scratch.below = pose;
  scratch.shares.resize(count);
  scratch.covered.assign(count, 1);
  for (const Track& track : tracks) {
    for (std::uint32_t i = 0; i < count; ++i)
      scratch.covered[i] = std::max(scratch.covered[i] - track.weightAt(i), 0.0F);
  }
  for (const Track& track : tracks) {
    for (std::uint32_t i = 0; i < count; ++i) {
      const float share = track.weightAt(i);
      scratch.covered[i] += share;
      scratch.shares[i] = share > 0 ? share / scratch.covered[i] : 0;
    }
    scratch.sample = scratch.below;
    sampleTrack(track, scratch.sample);
    blend(rig, pose, scratch.sample, 1, scratch.shares);
  }
}

void applyAdditiveTrack(const Rig& rig, const Track& track, Pose& pose, MixerScratch& scratch) {
  const Pose& reference = *track.reference;
  scratch.sample = reference;
  sampleTrack(track, scratch.sample);
  addJoints(pose.joints, scratch.sample.joints, reference.joints, track.clip->blocks, track.weight * track.fadeWeight,
            track.mask);
  for (std::size_t i = 0; i < pose.morphWeights.size(); ++i) {
    pose.morphWeights[i] +=
        (scratch.sample.morphWeights[i] - reference.morphWeights[i]) * track.weightAt(rig.weightJoints[i]);
  }
}

/// For each axis, the farthest that a point of the box is from `point`.
Float4 farthest(const Aabb& box, Float4 point) {
  return box.empty() ? Float4{} : max4(abs4(toFloat4(box.min) - point), abs4(toFloat4(box.max) - point));
}

float largestMagnitude(std::span<const float> values) {
  float result = 0;
  for (const float value : values) result = std::max(result, std::abs(value));
  return result;
}

}  // namespace

void Track::seek(double seconds) {
  const double duration = clip->duration;
  if (mode != PlayMode::kLoop || duration <= 0 || !std::isfinite(seconds)) {
    time = std::clamp(seconds, 0.0, duration);
  } else if (seconds >= 0 && seconds <= duration) {
    time = seconds;
  } else {
    time = std::fmod(seconds, duration);
    if (time < 0) time += duration;
  }
}

bool Track::ended() const { return mode != PlayMode::kLoop && (speed < 0 ? time <= 0 : time >= clip->duration); }

std::uint64_t Mixer::play(Track track) {
  for (Track& other : tracks_) {
    if (other.layerKey() != track.layerKey()) continue;
    // A track that is already fading out takes the whole new fade too, or the layer below would show through.
    other.fadeRate = 0;
    fadeOut(other, track.fadeSeconds);
  }
  dropFaded();
  track.id = ++lastId_;
  track.fadeWeight = track.fadeSeconds > 0 ? 0 : 1;
  track.fadeRate = track.fadeSeconds > 0 ? 1 / track.fadeSeconds : 0;
  const auto place = std::ranges::upper_bound(tracks_, track.layerKey(), {}, &Track::layerKey);
  tracks_.insert(place, std::move(track));
  return lastId_;
}

void Mixer::stop(std::uint64_t id, float fadeSeconds) {
  if (Track* track = find(id)) fadeOut(*track, fadeSeconds);
  dropFaded();
}

void Mixer::stopAll(float fadeSeconds) {
  for (Track& track : tracks_) fadeOut(track, fadeSeconds);
  dropFaded();
}

Track* Mixer::find(std::uint64_t id) {
  const auto found = std::ranges::find(tracks_, id, &Track::id);
  return found == tracks_.end() ? nullptr : &*found;
}

void Mixer::dropFaded() {
  std::erase_if(tracks_, [](const Track& track) { return track.fadeRate < 0 && track.fadeWeight <= 1e-6F; });
}

bool Mixer::advance(double seconds) {
  bool moved = false;
  Float4 travel{};
  events_.clear();
  for (std::span<Track> left = tracks_; !left.empty();) {
    const std::span<Track> layer = tracksOfFirstLayer(left);
    left = left.subspan(layer.size());
    Float4 layerTravel{};
    float covered = 0;
    for (Track& track : layer) {
      const float shareBefore = track.clip->root ? track.weightAt(track.clip->root->joint) : 0;
      moved = moved || track.fadeRate != 0 || (track.speed != 0 && track.clip->duration > 0 && !track.ended());
      findEvents(track, seconds, events_);
      const Float4 step = advanceClock(track, seconds);
      track.fadeWeight = static_cast<float>(std::clamp(track.fadeWeight + track.fadeRate * seconds, 0.0, 1.0));
      if (track.fadeRate > 0 && track.fadeWeight >= 1) track.fadeRate = 0;
      const float share = track.clip->root ? (shareBefore + track.weightAt(track.clip->root->joint)) / 2 : 0;
      layerTravel += step * share;
      if (!track.additive) covered += share;
      if (track.mode == PlayMode::kOnceThenStop && track.ended() && track.fadeRate >= 0) {
        fadeOut(track, track.fadeSeconds);
        moved = true;
      }
    }
    travel = travel * std::max(1 - covered, 0.0F) + layerTravel;
  }
  travel_ += travel;
  dropFaded();
  std::ranges::sort(events_, {}, [](const PassedEvent& e) { return std::tuple(e.when, e.track, e.event); });
  // After a step with events, one more advance is needed to clear them.
  return moved || !events_.empty();
}

Float4 Mixer::takeTravel() { return std::exchange(travel_, Float4{}); }

void Mixer::evaluate(const Rig& rig, Pose& pose, MixerScratch& scratch) const {
  for (std::span<const Track> left = tracks_; !left.empty();) {
    const std::span<const Track> layer = tracksOfFirstLayer(left);
    left = left.subspan(layer.size());
    if (layer.front().additive) {
      for (const Track& track : layer) applyAdditiveTrack(rig, track, pose, scratch);
    } else if (layer.size() == 1) {
      applyTrack(rig, layer.front(), pose, scratch);
    } else {
      crossFade(rig, layer, pose, scratch);
    }
  }
}

void Mixer::findLimits(const PlainPose& unanimated, PoseLimits& limits) const {
  limits.translation.clear();
  limits.scale.clear();
  for (const JointPose& joint : unanimated.joints) {
    limits.translation.push_back(length4(joint.translation));
    limits.scale.push_back(largest(abs4(joint.scale)));
  }
  limits.morphWeight = largestMagnitude(unanimated.morphWeights);

  for (const Track& track : tracks_) {
    const Clip& clip = *track.clip;
    const float weight = std::max(track.weight, 1.0F);
    for (const Clip::Range& range : clip.ranges) {
      float &translation = limits.translation[range.joint], &scale = limits.scale[range.joint];
      const bool heldBack = track.rootMotion != RootMotion::kKeep && clip.root && clip.root->joint == range.joint;
      const float removed = heldBack ? glm::distance(range.translation.min, range.translation.max) : 0;
      if (track.additive) {
        const JointPose reference = track.reference->joint(range.joint);
        const Float4 divisor = choose(reference.scale == 0, Float4{1, 1, 1, 1}, abs4(reference.scale));
        translation += weight * (length4(farthest(range.translation, reference.translation)) + removed);
        scale *= 1 + weight * largest(farthest(range.scale, reference.scale) / divisor);
      } else {
        translation = std::max(translation, length4(farthest(range.translation, Float4{})) + removed);
        scale = std::max(scale, largest(farthest(range.scale, Float4{})));
      }
    }
    if (track.additive) {
      limits.morphWeight += weight * (clip.maxMorphWeight + largestMagnitude(track.reference->morphWeights));
    } else {
      limits.morphWeight = std::max(limits.morphWeight, clip.maxMorphWeight);
    }
  }
}

}  // namespace sconce
