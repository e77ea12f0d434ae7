#include "render/view_core.hpp"

#include "core/convert.hpp"
#include "render/settings_table.hpp"

namespace sconce::render {
namespace {

/// Settings that affect the GPU scene or the shadow cache, and so must be the same for all views.
constexpr std::array<std::string_view, 10> kSharedSettings{"shadow_cache",
                                                           "shadow_memory_mb",
                                                           "lod",
                                                           "texture_compression",
                                                           "texture_memory_mb",
                                                           "environment",
                                                           "environment_intensity",
                                                           "environment_rotation",
                                                           "upload_budget_mb",
                                                           "max_decals"};

/// Metres from the eye to the farthest corner of what is on or below the node.
float reachOf(const Node& node, const vec3& eye) {
  float reach = 0;
  if (!node.visible()) return reach;
  for (const Instance& instance : node.instances()) {
    const Box box = instance.bounds();
    if (instance.visible() && box.min != box.max)
      reach = std::max(reach, glm::length(glm::max(toGlm(box.max) - eye, eye - toGlm(box.min))));
  }
  for (const Node& child : node.children()) reach = std::max(reach, reachOf(child, eye));
  return reach;
}

}  // namespace

Viewpoint viewpointOf(const Camera& camera, Size size) {
  const mat4 world = toGlm(camera.worldMatrix());
  Lens lens = camera.lens();
  ViewLayers layers{camera.layers()};
  if (const Node node = camera.foregroundNode(); node.valid() && lens.projection == Projection::kPerspective) {
    const Foreground foreground = camera.foreground();
    lens.nearPlane *= foreground.scale;
    layers.ignored = foreground.ignored;
    if (foreground.ignored != 0) layers.foregroundReach = reachOf(node, world[3]);
  }
  return {world, lens, {size.width, size.height}, layers};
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

void ViewCore::setSettings(const Settings& given) {
  const Settings settings = checkSettings(given);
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
