#include "render/post/post_chain.hpp"

namespace sconce::render {

void PostChain::run(const FrameContext& frame) {
  gpu::Commands& commands = frame.commands;
  commands.pass("tone mapping");
  struct {
    VkBool32 automatic;
    float ev100;
  } const push{frame.settings.exposure ? VK_FALSE : VK_TRUE, frame.settings.exposure.value_or(0)};
  commands.dispatch(frame.pipelines("post/meter.comp"), {}, push);
  commands.bind(kSlotLocal0, picture_);
  commands.dispatch(frame.pipelines("post/finish.comp"), frame.tiles());
}

}  // namespace sconce::render
