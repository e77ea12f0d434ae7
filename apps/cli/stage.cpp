#include "stage.hpp"

#include <algorithm>

#include "additive.hpp"
#include "text.hpp"

namespace sconce::cli {
namespace {

std::vector<std::string> clipNames(const Stage::File& file) {
  std::vector<std::string> names;
  for (const ClipInfo& clip : file.model.clips()) names.push_back(clip.name);
  return names;
}

}  // namespace

Stage::Stage(const Options& options) : options_(options) {
  std::vector<Placement> placements;
  for (const std::filesystem::path& path : options.scenes) {
    const Model model = scene_.load(path, options.loadOptionsFor(path));
    files_.push_back({model, model.place(), path});
    placements.push_back(files_.back().placement);
    label_ += (label_.empty() ? "" : ", ") + path.string();
  }
  rooms_ = std::make_unique<Rooms>(scene_, placements, Rooms::warnOf(label_));
  if (!options.effect) return;
  const Effect effect = scene_.loadEffect(*options.effect);
  for (const File& file : files_) file.placement.setEffect(effect);
}

void Stage::play() {
  startBaseClips();
  int layer = 0;
  for (const std::string& text : options_.additives) startAdditive(text, layer++);
  showFrame(0);
}

void Stage::showFrame(int frame) {
  const double time = options_.time + frame / options_.fps;
  scene_.advance(std::max(0.0, time - scene_.time()));
  // Clips loop, but asking for the very end of one shows its end.
  for (const auto& [playback, duration, heldAt, loops] : playing_) {
    playback.seek(heldAt.value_or(loops && time > duration && duration > 0 ? std::fmod(time, duration) : time));
  }
}

Settings Stage::settings() const {
  Settings looks;
  for (const File& file : files_) looks = file.model.settings(looks);
  return options_.settingsOver(looks);
}

Stage::Playing& Stage::start(const File& file, std::size_t clip, PlayOptions how) {
  how.mode = PlayMode::kOnce;
  how.speed = 0;
  return playing_.emplace_back(Playing{file.placement.animator().play(clip, how), file.model.clips()[clip].duration});
}

void Stage::startBaseClips() {
  const bool all = options_.clip == "all" && !hasClip("all");
  if (options_.clip && !all) requireClip(*options_.clip);
  for (const File& file : files_) {
    const std::vector<std::string> names = clipNames(file);
    for (int clip = 0; all && clip < std::ssize(names); ++clip) start(file, clip, {.layer = clip});
    if (!all && !names.empty())
      start(file, options_.clip ? findByNameOrIndex(names, *options_.clip).value_or(0) : 0, {});
  }
}

void Stage::startAdditive(const std::string& text, int layer) {
  Additive additive = parseAdditive(text, [this](const std::string& name) { return hasClip(name); });
  additive.how.layer = layer;
  requireClip(additive.clip);
  for (const File& file : files_) {
    const auto clip = findByNameOrIndex(clipNames(file), additive.clip);
    if (!clip) continue;
    Playing& playing = start(file, *clip, additive.how);
    playing.heldAt = additive.heldAt;
    playing.loops = !additive.holdsEnd;
  }
}

bool Stage::hasClip(std::string_view name) const {
  return std::ranges::any_of(files_, [&](const File& file) { return !!findByNameOrIndex(clipNames(file), name); });
}

void Stage::requireClip(std::string_view name) const {
  if (hasClip(name)) return;
  std::string valid;
  for (const File& file : files_) valid += (valid.empty() ? "" : "; ") + numberedList(clipNames(file));
  throw Error(ErrorCode::kInvalidArgument, label_ + ": there is no clip '" + std::string(name) + "'; clips: " + valid);
}

}  // namespace sconce::cli
