#include "clip_deck.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace sconce::cli {

void ClipDeck::restart(Track& track) const {
  if (track.playback.valid()) track.playback.stop();
  if (!track.on) return;
  if (!track.additive) track.weight = std::min(track.weight, 1.F);
  const Additive requested = track.additive ? track.requested : Additive();
  track.playback = track.animator.play(track.index, {.mode = requested.holdsEnd ? PlayMode::kOnce : PlayMode::kLoop,
                                                     .speed = paused_ || requested.heldAt ? 0 : track.speed,
                                                     .weight = track.weight,
                                                     .time = requested.heldAt.value_or(track.time),
                                                     .layer = track.index,
                                                     .additive = track.additive,
                                                     .mask = requested.how.mask,
                                                     .reference = requested.how.reference});
}

void ClipDeck::load(const std::vector<LevelFiles::File>& files) {
  const std::vector<Track> before = std::exchange(tracks_, {});
  bool anyKnown = false;
  for (const LevelFiles::File& file : files) {
    int index = 0;
    for (const ClipInfo& clip : file.model.clips()) {
      const auto known = std::ranges::find(before, clip.name, [](const Track& track) { return track.clip.name; });
      anyKnown = anyKnown || known != before.end();
      Track& track = tracks_.emplace_back(known != before.end() ? *known : Track{});
      track.animator = file.placement.animator();
      track.clip = clip;
      track.index = index++;
    }
  }
  for (Track& track : tracks_) {
    if (!anyKnown) track.on = track.index == 0;
    restart(track);
  }
}

std::vector<ClipDeck::Track*> ClipDeck::find(const std::string& wanted) {
  std::vector<Track*> named, numbered;
  std::string valid;
  for (Track& track : tracks_) {
    if (track.clip.name == wanted) named.push_back(&track);
    if (std::to_string(track.index) == wanted) numbered.push_back(&track);
    valid += " " + std::to_string(track.index) + " '" + track.clip.name + "'";
  }
  if (named.empty() && numbered.empty()) {
    throw Error(ErrorCode::kInvalidArgument,
                "there is no clip '" + wanted + "'; clips:" + (valid.empty() ? " none" : valid));
  }
  return named.empty() ? numbered : named;
}

void ClipDeck::start(const Options& options) {
  const auto isClip = [&](const std::string& name) {
    return std::ranges::any_of(
        tracks_, [&](const Track& track) { return track.clip.name == name || std::to_string(track.index) == name; });
  };
  const bool all = options.clip == "all" && !isClip("all");
  for (Track& track : tracks_) track.on = track.on || all;
  for (Track* chosen : options.clip && !all ? find(*options.clip) : std::vector<Track*>()) {
    for (Track& track : tracks_) {
      if (track.animator == chosen->animator) track.on = &track == chosen;
    }
  }
  for (const std::string& text : options.additives) {
    const Additive requested = parseAdditive(text, isClip);
    for (Track* track : find(requested.clip)) {
      track->on = track->additive = true;
      track->weight = requested.how.weight;
      track->requested = requested;
    }
  }
  for (Track& track : tracks_) {
    track.time = static_cast<float>(options.time);
    restart(track);
  }
}

void ClipDeck::noteTimes() {
  for (Track& track : tracks_) {
    if (track.playback.valid()) track.time = static_cast<float>(track.playback.time());
  }
}

void ClipDeck::togglePause() {
  paused_ = !paused_;
  for (Track& track : tracks_) restart(track);
}

void ClipDeck::showTrack(Track& track) const {
  constexpr ImGuiSliderFlags kClamped = ImGuiSliderFlags_AlwaysClamp;
  const std::string name = track.clip.name.empty() ? "Clip " + std::to_string(track.index) : track.clip.name;
  bool changed = ImGui::Checkbox(name.c_str(), &track.on);
  if (track.on) {
    ImGui::Indent();
    changed |= ImGui::SliderFloat("Time", &track.time, 0, track.clip.duration * 0.9999F, "%.2f s", kClamped);
    changed |= ImGui::SliderFloat("Weight", &track.weight, 0, track.additive ? 2.F : 1.F, "%.2f", kClamped);
    changed |= ImGui::SliderFloat("Speed", &track.speed, -2, 2, "%.2f", kClamped);
    changed |= ImGui::Checkbox("Additive", &track.additive);
    ImGui::Unindent();
  }
  if (changed) restart(track);
}

void ClipDeck::showPanel() {
  if (tracks_.empty()) return ImGui::TextDisabled("The level has no clips.");
  if (ImGui::Button(paused_ ? "Play" : "Pause")) togglePause();
  ImGui::SameLine();
  const bool all = ImGui::Button("All together");
  for (Track& track : tracks_) {
    if (all && !std::exchange(track.on, true)) restart(track);
    ImGui::PushID(&track);
    showTrack(track);
    ImGui::PopID();
  }
}

}  // namespace sconce::cli
