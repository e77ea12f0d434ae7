#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

JointKeys keysOf(const sconce_joint_keys& k) {
  const std::size_t values = k.time_count * (k.interpolation == SCONCE_INTERPOLATION_CUBIC ? 3 : 1);
  return {fromC(k.joint),
          copied<float>(k.times, k.time_count),
          copied<Vec3>(k.positions, values),
          copied<Quat>(k.rotations, values),
          copied<Vec3>(k.scales, values),
          copied<float>(k.morph_weights, values * k.morph_count),
          Interpolation{k.interpolation}};
}

ReferencePose referenceOf(const char* clip, double seconds, int isBindPose) {
  return {isBindPose != 0 ? ReferencePose::Source::kBindPose : ReferencePose::Source::kClip, fromC(clip), seconds};
}

PlayOptions playOptionsOf(const sconce_play_options* options, const sconce_mask_entry* mask, size_t entryCount) {
  const sconce_play_options o = readSized(options, sconce_play_options_defaults);
  PlayOptions how{PlayMode{o.mode}, o.speed, o.weight, o.time, o.fade, o.layer, o.additive != 0};
  if (o.mask_joint != nullptr) how.mask.push_back({o.mask_joint});
  for (const sconce_mask_entry& entry : arrayOf(mask, entryCount, "the mask"))
    how.mask.push_back({fromC(entry.joint), entry.weight});
  how.reference = referenceOf(o.reference_clip, o.reference_time, o.reference_is_bind_pose);
  how.rootMotion = RootMotion{o.root_motion};
  return how;
}

/// `clip` is a name or an index.
template <class Which>
sconce_status play(sconce_scene* scene, sconce_handle placement, Which clip, const sconce_play_options* options,
                   const sconce_mask_entry* mask, size_t entryCount, sconce_handle* playback) noexcept {
  sconce_handle unwanted = 0;
  return follow<Placement>(scene, placement, playback != nullptr ? playback : &unwanted, [&](const Placement& p) {
    return p.animator().play(clip, playOptionsOf(options, mask, entryCount));
  });
}

}  // namespace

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

sconce_status sconce_model_add_mapped_clip(sconce_scene* scene, sconce_handle model, sconce_handle source,
                                           const char* clip, const char* new_name, const sconce_joint_match* map,
                                           size_t match_count, const char** unmatched) {
  return withObject(scene, model, [&](const Model& m) {
    std::vector<JointMatch> matches;
    for (const sconce_joint_match& match : arrayOf(map, match_count, "the joint map"))
      matches.push_back({fromC(match.source), fromC(match.target)});
    std::string lines;
    const auto from = scene->objects->get<Model>(source);
    for (const std::string& name : m.addClip(from, required(clip, "the clip's name"), fromC(new_name), matches))
      lines.append(name).append("\n");
    if (unmatched != nullptr) *unmatched = scene->keep(lines);
  });
}

sconce_status sconce_model_add_keyed_clip(sconce_scene* scene, sconce_handle model, const char* name,
                                          const sconce_joint_keys* keys, size_t count) {
  return withObject(scene, model, [&](const Model& m) {
    ClipDesc desc{fromC(name)};
    for (const sconce_joint_keys& joint : arrayOf(keys, count, "the array of keys")) desc.keys.push_back(keysOf(joint));
    m.addClip(desc);
  });
}

void sconce_play_options_defaults(sconce_play_options* options, size_t size) {
  const PlayOptions o;
  writeSized(options, size, {0, SCONCE_PLAY_LOOP, o.speed, o.weight, o.fade, o.time, o.layer, 0, nullptr});
}

sconce_status sconce_play(sconce_scene* scene, sconce_handle placement, const char* clip,
                          const sconce_play_options* options, sconce_handle* playback) {
  return sconce_play_masked(scene, placement, clip, options, nullptr, 0, playback);
}

sconce_status sconce_play_masked(sconce_scene* scene, sconce_handle placement, const char* clip,
                                 const sconce_play_options* options, const sconce_mask_entry* mask, size_t entry_count,
                                 sconce_handle* playback) {
  if (clip == nullptr) return sconce_play_index(scene, placement, 0, options, mask, entry_count, playback);
  return play(scene, placement, clip, options, mask, entry_count, playback);
}

sconce_status sconce_play_index(sconce_scene* scene, sconce_handle placement, size_t clip,
                                const sconce_play_options* options, const sconce_mask_entry* mask, size_t entry_count,
                                sconce_handle* playback) {
  return play(scene, placement, clip, options, mask, entry_count, playback);
}

sconce_status sconce_play_all(sconce_scene* scene, sconce_handle placement, const sconce_play_options* options) {
  return withObject(scene, placement,
                    [&](const Placement& p) { p.animator().playAll(playOptionsOf(options, nullptr, 0)); });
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

sconce_status sconce_playback_set_reference(sconce_scene* scene, sconce_handle playback, const char* clip,
                                            double seconds, int is_bind_pose) {
  return withObject(scene, playback,
                    [&](const Playback& p) { p.setReference(referenceOf(clip, seconds, is_bind_pose)); });
}

int sconce_playback_ended(sconce_scene* scene, sconce_handle playback) {
  const Playback* found = scene == nullptr ? nullptr : std::get_if<Playback>(scene->objects->find(playback));
  return found == nullptr || found->ended() ? 1 : 0;
}

sconce_status sconce_model_add_event(sconce_scene* scene, sconce_handle model, const char* clip, double time,
                                     const char* name) {
  return withObject(scene, model, [&](const Model& m) {
    m.addEvent(required(clip, "the clip's name"), time, required(name, "the event's name"));
  });
}

sconce_status sconce_list_events(sconce_scene* scene, sconce_handle placement, sconce_clip_event* events,
                                 size_t capacity, size_t* count) {
  return withObject(scene, placement, [&](const Placement& p) {
    scene->lastEvents = p.animator().events();
    writeList(scene->lastEvents, events, capacity, count, [&](const ClipEvent& event) {
      return sconce_clip_event{event.name.c_str(), scene->objects->numberOf(event.playback), event.weight};
    });
  });
}
