#include "view_edits.hpp"

namespace sconce::soak {

ViewEdits::ViewEdits(Scene& scene, Renderer& renderer, View& main, Dice& dice)
    : renderer_(renderer), main_(main), dice_(dice), secondCamera_(scene.addCamera()) {
  secondCamera_.setLayers({.seen = kWorldLayer | SceneEdits::kOtherLayer});
}

void ViewEdits::step(Vec3 eye, const Texture& screen) {
  if (dice_.oneIn(300)) main_.resize(dice_.sizeUpTo({restingSize_.width * 3 / 2, restingSize_.height * 3 / 2}));
  if (dice_.oneIn(300)) main_.cut();
  if (dice_.oneIn(60)) changeASetting();
  if (second_ && dice_.oneIn(200)) {
    second_.reset();
  } else if (!second_ && dice_.oneIn(200)) {
    second_.emplace(renderer_, dice_.oneIn(2) ? SceneEdits::kScreenSize : dice_.sizeUpTo(restingSize_));
  }
  if (second_ && !dice_.oneIn(4)) drawSecondView(eye, screen);
}

void ViewEdits::tidy() {
  second_.reset();
  renderer_.setSettings(restingSettings_);
  main_.resize(restingSize_);
}

void ViewEdits::changeASetting() {
  // The budgets are small enough to be exceeded.
  static const std::vector<std::pair<std::string_view, std::string_view>> kChanges{{"quality", "low"},
                                                                                   {"quality", "medium"},
                                                                                   {"render_scale", "0.6"},
                                                                                   {"target_frame_ms", "2"},
                                                                                   {"gi", "off"},
                                                                                   {"aa", "fxaa"},
                                                                                   {"fog_density", "0.03"},
                                                                                   {"raster", "hardware"},
                                                                                   {"lod", "off"},
                                                                                   {"auto_cut", "off"},
                                                                                   {"shadow_memory_mb", "8"},
                                                                                   {"upload_budget_mb", "0.25"},
                                                                                   {"texture_memory_mb", "1"},
                                                                                   {"texture_compression", "off"},
                                                                                   {"max_particles", "500"},
                                                                                   {"transparency_memory_mb", "1"},
                                                                                   {"max_decals", "4"},
                                                                                   {"transparent_background", "on"}};
  const auto& [key, value] = dice_.pick(kChanges);
  Settings settings = renderer_.settings();
  settings.set(key, settings.get(key) == restingSettings_.get(key) ? std::string(value) : restingSettings_.get(key));
  renderer_.setSettings(settings);
}

void ViewEdits::drawSecondView(Vec3 eye, const Texture& screen) {
  if (dice_.oneIn(20)) secondCamera_.setTransform(lookAt(eye + dice_.within(1), eye + Vec3{0, -1, 2}));
  if (dice_.oneIn(100)) second_->clearSettings();
  if (dice_.oneIn(100)) {
    Settings own = renderer_.settings();
    own.gi = Gi::kOff;
    own.shadows = own.shadows && dice_.oneIn(2);
    second_->setSettings(own);
  }
  second_->draw(secondCamera_);
  if (second_->size() == screen.size()) second_->copyTo(screen);
}

}  // namespace sconce::soak
