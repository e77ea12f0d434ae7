#include "render/passes/decals/decal_pass.hpp"

#include "render/passes/decals/decal_types.h"

namespace sconce::render {

void DecalPass::apply(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer,
                      const FragmentLists& fragments) {
  const uint32_t count = scene.decals.count();
  if (count == 0) return;
  frame.commands.pass("decals");
  masks_.clear(frame, count);
  const DecalPush push{count, masks_.words(), static_cast<uint32_t>(frame.settings.culling), fragments.written};
  const gpu::Bindings bindings{
      scene, gbuffer, masks_, {kBindingDecals, scene.decals.records()}, {kBindingDecalOrder, scene.decals.order()}};
  frame.dispatch("passes/decals/bin_decals.comp", groupsFor(count, 64), bindings, push);
  frame.dispatch("passes/decals/apply_decals.comp", frame.tiles(),
                 {bindings, fragments, {kBindingDecalledA, gbuffer.a}, {kBindingDecalledB, gbuffer.b}}, push);
}

}  // namespace sconce::render
