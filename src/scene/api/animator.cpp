#include "core/convert.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

/// A shorter fade is a cut: its rate would not fit a float.
constexpr float kMinFadeSeconds = 1e-6F;

float checkedFade(float seconds) {
  seconds = accepted(seconds, "a fade's seconds", 0);
  return seconds < kMinFadeSeconds ? 0 : seconds;
}

float checkedWeight(float weight, bool additive) {
  return accepted(weight, "a clip's weight", 0, additive ? kMaxFloat : 1);
}

std::vector<float> buildMask(const LoadedModel& model, std::span<const MaskEntry> entries) {
  if (entries.empty()) return {};
  const Rig& rig = model.rig;
  constexpr float kInherited = -1;
  std::vector<float> mask(rig.joints.size(), kInherited);
  for (const MaskEntry& entry : entries) {
    mask[model.jointNamed(entry.joint)] = accepted(entry.weight, "a mask's weight", 0, 1);
  }
  for (std::size_t i = 0; i < mask.size(); ++i) {
    if (mask[i] == kInherited) mask[i] = rig.joints[i].parent == kNone ? 0 : mask[rig.joints[i].parent];
  }
  return mask;
}

std::shared_ptr<const Pose> buildReference(LoadedModel& model, std::size_t ownClip, const ReferencePose& reference) {
  checkEnum(reference.source, ReferencePose::Source::kBindPose, "a reference pose's source");
  checkRange(reference.time, "a reference pose's time");
  if (reference.source == ReferencePose::Source::kBindPose) return std::make_shared<Pose>(model.rig.rest);
  const std::size_t clip = reference.clip.empty() ? ownClip : model.clipNamed(reference.clip);
  // All copies of a model share the usual reference.
  std::shared_ptr<const Pose>& firstFrame = recordAt(model.firstFrames, static_cast<std::uint32_t>(clip));
  if (reference.time == 0 && firstFrame) return firstFrame;
  auto pose = std::make_shared<Pose>(model.rig.rest);
  sampleClip(model.clips[clip], static_cast<float>(reference.time), pose->joints, pose->morphWeights);
  if (reference.time == 0) firstFrame = pose;
  return pose;
}

Track* findTrack(const Playback& playback) noexcept {
  const Handle& owner = SceneAccess::ownerOf(playback);
  SceneState* scene = SceneAccess::sceneOf(owner);
  return scene ? scene->placements[SceneAccess::indexOf(owner)].mixer.find(SceneAccess::idOf(playback)) : nullptr;
}

/// A playback that has been checked.
struct Playing {
  explicit Playing(const Playback& playback)
      : owner(SceneAccess::resolve(SceneAccess::ownerOf(playback))),
        placement(owner.scene.placements[owner.index]),
        track(findTrack(playback)) {
    if (!track) throw Error(ErrorCode::kStaleHandle, "the playback has stopped");
  }
  void edited() const { owner.scene.poser.markPlaying(owner.index); }
  void mayReachFurther() const { owner.scene.poser.invalidateReach(placement.root); }

  Target owner;
  PlacementState& placement;
  Track* track;
};

}  // namespace

bool Playback::valid() const noexcept { return findTrack(*this) != nullptr; }

bool Playback::ended() const noexcept {
  const Track* track = findTrack(*this);
  return !track || track->ended();
}

double Playback::time() const { return Playing(*this).track->time; }

void Playback::seek(double seconds) const {
  const Playing playing(*this);
  checkRange(seconds, "a clip's time");
  playing.track->seek(seconds);
  playing.track->jumped = true;
  playing.edited();
}

void Playback::setSpeed(float speed) const {
  const Playing playing(*this);
  checkRange(speed, "a clip's speed");
  playing.track->speed = speed;
  playing.edited();
}

void Playback::setWeight(float weight) const {
  const Playing playing(*this);
  weight = checkedWeight(weight, playing.track->additive);
  if (weight > std::max(playing.track->weight, 1.0F)) playing.mayReachFurther();
  playing.track->weight = weight;
  playing.edited();
}

void Playback::setReference(const ReferencePose& reference) const {
  const Playing playing(*this);
  if (!playing.track->additive) refuse("only an additive clip has a reference pose");
  LoadedModel& model = *playing.placement.model;
  std::size_t clip = 0;
  while (&model.clips[clip] != playing.track->clip) ++clip;
  playing.track->reference = buildReference(model, clip, reference);
  playing.mayReachFurther();
  playing.edited();
}

void Playback::stop(float fadeSeconds) const {
  const Playing playing(*this);
  playing.placement.mixer.stop(id_, checkedFade(fadeSeconds));
  playing.edited();
}

Playback Animator::play(std::string_view clip, const PlayOptions& options) const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kAnimator);
  return play(scene.placements[index].model->clipNamed(clip), options);
}

Playback Animator::play(std::size_t clip, const PlayOptions& options) const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kAnimator);
  PlacementState& placement = scene.placements[index];
  LoadedModel& model = *placement.model;
  if (clip >= model.clips.size()) {
    refuse(model.data.source + ": there is no clip " + std::to_string(clip) + "; it has " +
           std::to_string(model.clips.size()));
  }
  checkEnum(options.mode, PlayMode::kOnceThenStop, "a clip's mode");
  checkEnum(options.rootMotion, RootMotion::kExtract, "a clip's rootMotion");
  checkRange(options.speed, "a clip's speed");
  checkRange(options.time, "a clip's time");
  Track track{.clip = &model.clips[clip],
              .speed = options.speed,
              .weight = checkedWeight(options.weight, options.additive),
              .fadeSeconds = checkedFade(options.fade),
              .layer = options.layer,
              .additive = options.additive,
              .mode = options.mode,
              .rootMotion = options.rootMotion,
              .mask = buildMask(model, options.mask)};
  if (options.additive) track.reference = buildReference(model, clip, options.reference);
  track.seek(options.time);

  const std::uint64_t id = placement.mixer.play(std::move(track));
  scene.poser.invalidateReach(placement.root);
  scene.poser.markPlaying(index);
  return SceneAccess::makePlayback(scene, index, id);
}

std::vector<Playback> Animator::playAll(const PlayOptions& options) const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kAnimator);
  const std::size_t count = scene.placements[index].model->clips.size();
  checkRange(options.layer + static_cast<double>(count), "the last clip's layer", -kMaxFloat,
             std::numeric_limits<int>::max());
  std::vector<Playback> playbacks;
  for (PlayOptions own = options; playbacks.size() < count; ++own.layer)
    playbacks.push_back(play(playbacks.size(), own));
  return playbacks;
}

void Animator::stop(float fadeSeconds) const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kAnimator);
  scene.placements[index].mixer.stopAll(checkedFade(fadeSeconds));
  scene.poser.markPlaying(index);
}

Vec3 Animator::takeRootMotion() const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kAnimator);
  return fromGlm(toVec3(scene.placements[index].mixer.takeTravel()));
}

std::vector<ClipEvent> Animator::events() const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kAnimator);
  std::vector<ClipEvent> events;
  for (const PassedEvent& passed : scene.placements[index].mixer.events()) {
    events.push_back(
        {passed.clip->events[passed.event].name, SceneAccess::makePlayback(scene, index, passed.track), passed.weight});
  }
  return events;
}

}  // namespace sconce
