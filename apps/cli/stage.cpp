#include "stage.hpp"

#include <algorithm>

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
    const Model model = scene_.load(path, {.fixUp = options.fixUp, .progress = tellProgress(path.string())});
    files_.push_back({model, model.place(), path});
    placements.push_back(files_.back().placement);
    label_ += (label_.empty() ? "" : ", ") + path.string();
  }
  rooms_ = std::make_unique<Rooms>(scene_, placements, label_);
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
  for (const auto& [playback, duration] : playing_) {
    playback.seek(time > duration && duration > 0 ? std::fmod(time, duration) : time);
  }
}

void Stage::start(const File& file, std::size_t clip, PlayOptions how) {
  how.mode = PlayMode::kOnce;
  how.speed = 0;
  playing_.push_back({file.placement.animator().play(clip, how), file.model.clips()[clip].duration});
}

void Stage::startBaseClips() {
  if (options_.clip) requireClip(*options_.clip);
  for (const File& file : files_) {
    const std::vector<std::string> names = clipNames(file);
    if (!names.empty()) start(file, options_.clip ? findByNameOrIndex(names, *options_.clip).value_or(0) : 0, {});
  }
}

void Stage::startAdditive(const std::string& text, int layer) {
  std::string name = text;
  float weight = 1;
  if (const std::size_t colon = text.rfind(':'); colon != std::string::npos && !hasClip(text)) {
    const std::optional<float> number = toNumber<float>(text.substr(colon + 1));
    if (number || hasClip(text.substr(0, colon))) name.resize(colon);
    if (name != text && number.value_or(-1) < 0) throw UsageError("the weight in '" + text + "' must be 0 or more");
    weight = number.value_or(1);
  }
  requireClip(name);
  for (const File& file : files_) {
    const auto clip = findByNameOrIndex(clipNames(file), name);
    if (clip) start(file, *clip, {.weight = weight, .layer = layer, .additive = true});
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
