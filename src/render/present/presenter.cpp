#include <sconce/vulkan_interop.hpp>

#include "gpu/window_surface.hpp"
#include "render/view_state.hpp"

namespace sconce {

VkInstance vulkanInstance(const Renderer& renderer) {
  return render::RendererAccess::core(renderer)->device.context().instance;
}

struct Presenter::State {
  State(std::shared_ptr<render::RenderCore> shared, VkSurfaceKHR surface)
      : core(std::move(shared)),
        swapchain(core->device, std::make_unique<gpu::WindowSurface>(core->device.context(), surface)) {}

  std::shared_ptr<render::RenderCore> core;
  gpu::Swapchain swapchain;
};

Presenter::Presenter(Renderer& renderer, VkSurfaceKHR surface)
    : state_(std::make_unique<State>(render::RendererAccess::core(renderer), surface)) {}
Presenter::~Presenter() = default;
Presenter::Presenter(Presenter&&) noexcept = default;
Presenter& Presenter::operator=(Presenter&&) noexcept = default;

PresentStatus Presenter::present(View& view, Size window) {
  const auto& source = render::RendererAccess::state(view);
  if (source.core != state_->core) throw Error(ErrorCode::kInvalidArgument, "the view belongs to another renderer");
  if (window.width <= 0 || window.height <= 0) return PresentStatus::kSkipped;
  source.requireFrame();
  const VkExtent2D extent{static_cast<uint32_t>(window.width), static_cast<uint32_t>(window.height)};
  const bool presented = state_->swapchain.present(state_->core->commands, source.frame->picture(), extent);
  return presented ? PresentStatus::kPresented : PresentStatus::kSkipped;
}

void Presenter::setVsync(bool vsync) { state_->swapchain.setVsync(vsync); }

void Presenter::setRefreshRate(float hertz) {
  if (!(hertz >= 10 && hertz <= 1000))
    throw Error(ErrorCode::kInvalidArgument, "a refresh rate must be from 10 to 1000 Hz");
  state_->swapchain.setRefreshRate(hertz);
}

}  // namespace sconce
