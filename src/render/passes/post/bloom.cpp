#include "render/passes/post/bloom.hpp"

#include <algorithm>

#include "render/passes/post/post_types.h"

namespace sconce::render {
namespace {

constexpr uint32_t kGroupSide = 8;
constexpr uint32_t kShortestSide = 8, kLongestSide = 64;  // Of the smallest level.

/// Each level's share of the halo, the widest first. The last only smooths the others.
constexpr std::array<float, 6> kShares{0.12F, 0.16F, 0.2F, 0.24F, 0.28F, 0};

}  // namespace

Bloom::Bloom(gpu::Device& device, uvec2 size) {
  const float shorter = static_cast<float>(std::min(size.x, size.y));
  uvec2 side = glm::min(uvec2(glm::round(vec2(size) * (kShortestSide / shorter))), kLongestSide);
  // A level about as fine as the picture would add nothing.
  do {
    levels_.emplace_back(device, gpu::ImageDesc{VK_FORMAT_R16G16B16A16_SFLOAT, side.x, side.y}, "bloom");
    side *= 2;
  } while (levels_.size() < kShares.size() && 1.5F * std::min(side.x, side.y) <= shorter);
}

const gpu::Image& Bloom::run(const FrameContext& frame, const gpu::Image& radiance, const gpu::Buffer& exposure) {
  if (frame.settings.bloom == 0) return levels_.back();
  frame.commands.pass("bloom");
  const auto filter = [&](const Shader& shader, std::size_t from, std::size_t to, gpu::Push push = {}) {
    frame.dispatch(
        shader, groupsOver(levels_[to], kGroupSide),
        {{kBindingSource, levels_[from], frame.commands.device().linearSampler()}, {kBindingTarget, levels_[to]}},
        push);
  };

  frame.dispatch("passes/post/bloom_gather.comp", groupsOver(levels_.back(), kGroupSide),
                 {{kBindingSource, radiance}, {kBindingTarget, levels_.back()}, {kBindingExposure, exposure}});
  for (std::size_t level = levels_.size() - 1; level > 0; --level)
    filter("passes/post/bloom_down.comp", level, level - 1);

  float wider = kShares[0];
  for (std::size_t level = 1; level < levels_.size(); ++level) {
    // The finest level stands in for those that a small picture lacks.
    const float share = level + 1 == levels_.size() ? std::max(1 - wider, 0.F) : kShares[level];
    wider += share;
    filter("passes/post/bloom_up.comp", level - 1, level, BloomUpPush{share / wider});
  }
  return levels_.back();
}

}  // namespace sconce::render
