#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

sconce_status sconce_model_clip(sconce_scene* scene, sconce_handle model, size_t index, const char** name,
                                float* seconds) {
  return withObject(scene, model, [&](const Model& m) {
    const std::vector<ClipInfo> clips = m.clips();
    const bool there = index < clips.size();
    *required(name, "the pointer for the name") = there ? (scene->lastClipName = clips[index].name).c_str() : nullptr;
    if (seconds != nullptr) *seconds = there ? clips[index].duration : 0;
  });
}

sconce_status sconce_model_add_clip(sconce_scene* scene, sconce_handle model, sconce_handle source, const char* clip,
                                    const char* new_name) {
  return withObject(scene, model, [&](const Model& m) {
    m.addClip(scene->objects->get<Model>(source), required(clip, "the clip's name"), fromC(new_name));
  });
}

void sconce_play_options_defaults(sconce_play_options* options, size_t size) {
  const PlayOptions o;
  writeSized(options, size, {0, SCONCE_PLAY_LOOP, o.speed, o.weight, o.fade, o.time, o.layer, 0, nullptr});
}

sconce_status sconce_play(sconce_scene* scene, sconce_handle placement, const char* clip,
                          const sconce_play_options* options, sconce_handle* playback) {
  sconce_handle unwanted = 0;
  return produce(scene, playback != nullptr ? playback : &unwanted, [&](Scene&, Numbering& objects) {
    const sconce_play_options o = readSized(options, sconce_play_options_defaults);
    PlayOptions how{PlayMode{o.mode}, o.speed, o.weight, o.time, o.fade, o.layer, o.additive != 0};
    if (o.mask_joint != nullptr) how.mask.push_back({o.mask_joint});
    using enum ReferencePose::Source;
    how.reference = {o.reference_is_bind_pose != 0 ? kBindPose : kClip, fromC(o.reference_clip), o.reference_time};
    how.rootMotion = RootMotion{o.root_motion};
    const Animator animator = objects.get<Placement>(placement).animator();
    return clip != nullptr ? animator.play(clip, how) : animator.play(std::size_t{0}, how);
  });
}

sconce_status sconce_stop(sconce_scene* scene, sconce_handle object, float fade_seconds) {
  return withObject(scene, object, [&]<OneOf<Playback, Placement> Kind>(const Kind& handle) {
    if constexpr (OneOf<Kind, Placement>) {
      handle.animator().stop(fade_seconds);
    } else {
      handle.stop(fade_seconds);
    }
  });
}

sconce_status sconce_take_root_motion(sconce_scene* scene, sconce_handle placement, sconce_vec3* travel) {
  return withObject(scene, placement, [&](const Placement& p) {
    required(travel, "the pointer for the travel");
    *travel = toC(p.animator().takeRootMotion());
  });
}

sconce_status sconce_playback_get_time(sconce_scene* scene, sconce_handle playback, double* seconds) {
  return withObject(scene, playback,
                    [&](const Playback& p) { *required(seconds, "the pointer for the time") = p.time(); });
}

sconce_status sconce_playback_seek(sconce_scene* scene, sconce_handle playback, double seconds) {
  return withObject(scene, playback, [&](const Playback& p) { p.seek(seconds); });
}

sconce_status sconce_playback_set_speed(sconce_scene* scene, sconce_handle playback, float speed) {
  return withObject(scene, playback, [&](const Playback& p) { p.setSpeed(speed); });
}

sconce_status sconce_playback_set_weight(sconce_scene* scene, sconce_handle playback, float weight) {
  return withObject(scene, playback, [&](const Playback& p) { p.setWeight(weight); });
}

int sconce_playback_ended(sconce_scene* scene, sconce_handle playback) {
  const Playback* found = scene == nullptr ? nullptr : std::get_if<Playback>(scene->objects->find(playback));
  return found == nullptr || found->ended() ? 1 : 0;
}
