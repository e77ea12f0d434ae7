#include "render/view_core.hpp"

#include "core/convert.hpp"
#include "render/settings_table.hpp"

namespace sconce::render {
namespace {

/// They shape the scene's copy or the shadow cache.
constexpr std::array<std::string_view, 8> kSharedSettings{"shadow_cache",          "shadow_memory_mb",    "lod",
                                                          "texture_compression",   "texture_memory_mb",   "environment",
                                                          "environment_intensity", "environment_rotation"};

}  // namespace

Viewpoint viewpointOf(const Camera& camera, Size size) {
  Lens lens = camera.lens();
  const Node foreground = camera.foreground();
  if (foreground.valid() && lens.projection == Projection::kPerspective)
    lens.nearPlane *= std::clamp(foreground.transform().scale.z, 0.01F, 1.F);
  return {toGlm(camera.worldMatrix()), lens, {size.width, size.height}, camera.layers()};
}

const Settings& ViewCore::settings() {
  const Settings& shared = core_.settings();
  if (!own_) return shared;
  if (std::exchange(own_->followedVersion, core_.settingsVersion()) != core_.settingsVersion()) {
    for (const std::string_view key : kSharedSettings) own_->settings.set(key, shared.get(key));
    own_->settings.shadows = own_->wantsShadows && shared.shadows;
  }
  return own_->settings;
}

void ViewCore::setSettings(const Settings& settings) {
  checkSettings(settings);
  const Settings& shared = core_.settings();
  const auto refuse = [&](std::string_view key) {
    throw Error(ErrorCode::kInvalidArgument, "a view cannot have " + std::string(key) + "=" + settings.get(key) +
                                                 " while its renderer has '" + shared.get(key) + "'");
  };
  for (const std::string_view key : kSharedSettings) {
    if (settings.get(key) != shared.get(key)) refuse(key);
  }
  if (settings.shadows && !shared.shadows) refuse("shadows");
  core_.prepareFor(settings);
  ColorTable table =
      own_ && own_->settings.lut == settings.lut ? std::move(own_->colorTable) : core_.readColorTable(settings.lut);
  own_ = {settings, std::move(table), settings.shadows, core_.settingsVersion()};
}

}  // namespace sconce::render
