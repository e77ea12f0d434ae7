#include <algorithm>

#include "render/render_core.hpp"
#include "scene/access.hpp"

namespace sconce {
namespace {

RendererOptions startingOptions(const Scene& scene, RendererOptions options) {
  if (options.look) options.settings = withLooks(scene, options.settings);
  return options;
}

}  // namespace

Renderer::Renderer(const Scene& scene, const RendererOptions& options)
    : state_(std::make_shared<State>(scene, startingOptions(scene, options))) {}
Renderer::Renderer(std::shared_ptr<State> state) : state_(std::move(state)) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

const Settings& Renderer::settings() const { return state_->settings(); }
void Renderer::setSettings(const Settings& settings) { state_->setSettings(settings); }

void Renderer::setFixedLights(std::span<const Light> lights) {
  std::vector<Light> distinct;
  for (const Light& light : lights) {
    state_->reader.check(light);
    if (std::ranges::count(distinct, light.index(), &Light::index) == 0) distinct.push_back(light);
    if (distinct.size() > render::kFixedLightCount) {
      throw Error(ErrorCode::kInvalidArgument,
                  "fixed16 has 16 slots, and " + std::to_string(lights.size()) + " lights were named");
    }
  }
  state_->fixedLights = std::move(distinct);
}

bool Renderer::ready(const Handle& handle) const {
  state_->reader.check(handle);
  return state_->streamer.ready(handle);
}

Image Renderer::shadowAtlas() const {
  State& core = *state_;
  if (!core.settings().shadows) throw Error(ErrorCode::kInvalidArgument, "there is no shadow atlas with shadows=off");
  if (core.frameNumber == 0) throw Error(ErrorCode::kInvalidArgument, "no frame has been drawn yet");
  return core.guarded([&] {
    core.commands.begin();
    return core.readBackPicture(core.shadows.show(core.commands, core.pipelines, core.gpuScene));
  });
}

std::vector<std::uint8_t> Renderer::pipelineCache() const {
  state_->awaitPipelines();
  return state_->device.pipelineCache().save();
}

}  // namespace sconce
