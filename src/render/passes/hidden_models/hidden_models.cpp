#include "render/passes/hidden_models/hidden_models.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace sconce::render {
namespace {

/// Metres that a model may move while its verdict holds. As much again lets walls and lights move.
const float kModelTravel = kGradualStep;

}  // namespace

Shader HiddenModels::shaderFor(uint32_t features) {
  return {"passes/hidden_models/test_balls.comp", {features & (kFeatureShadows | kFeatureCrowds)}};
}

bool HiddenModels::Sight::standsFor(const Sight& later) const {
  constexpr float kMinCosine = 0.9986F;  // 3 degrees: about as far as pages overhang the picture.
  const auto alike = [&](const vec4& plane, const vec4& moved) {
    const float shift = glm::dot(plane, vec4(eye, 1)) - glm::dot(moved, vec4(later.eye, 1));
    return plane == moved || (glm::dot(vec3(plane), vec3(moved)) >= kMinCosine && std::abs(shift) <= eyeTravel);
  };
  return glm::distance(eye, later.eye) <= eyeTravel && std::ranges::equal(frustum.planes, later.frustum.planes, alike);
}

void HiddenModels::begin(const Viewpoint& viewpoint, uint32_t firstValidFrame) {
  constexpr float kFramesAhead = 3, kSwayMetres = 0.02F;
  Test& test = tests_.back();
  for (const Test& earlier : tests_) {
    for (const uint32_t placement : earlier.placements) verdicts_[placement].asked = false;
  }
  test.placements.clear();
  test.balls.clear();
  const float step = std::min(glm::distance(viewpoint.eye(), lastEye_), kGradualStep);
  test.sight = {0, viewpoint.eye(), viewpoint.frustum(), kFramesAhead * step + kSwayMetres};
  usable_ = known_.frameNumber >= std::max(firstValidFrame, 1U) && known_.standsFor(test.sight);
}

bool HiddenModels::ruleOut(const ModelReach& model, uint32_t bit) {
  verdicts_.resize(std::max<std::size_t>(verdicts_.size(), model.placement + 1));
  Verdict& verdict = verdicts_[model.placement];
  Test& test = tests_.back();
  if (test.balls.size() < kMaxModelBalls && !std::exchange(verdict.asked, true)) {
    test.placements.push_back(model.placement);
    test.balls.emplace_back(model.ball.center, model.ball.radius + 2 * kModelTravel);
  }
  const float needed = glm::distance(model.ball.center, vec3(verdict.ball)) + model.ball.radius + kModelTravel;
  return usable_ && verdict.frameNumber == known_.frameNumber && (verdict.bits & bit) == 0 && needed <= verdict.ball.w;
}

void HiddenModels::test(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer,
                        const ViewLights& lights, const PageRequests& requests, const ShadowMaps& shadows) {
  Test& test = tests_.back();
  lastEye_ = test.sight.eye;
  test.sight.frameNumber = frame.data.number;
  if (!test.balls.empty()) {
    frame.commands.pass("culling");
    if (!test.verdicts) {
      test.verdicts = gpu::Buffer(frame.commands.device(), sizeof(uint32_t) * kMaxModelBalls, "hidden models",
                                  gpu::MemoryUse::kReadback);
    }
    frame.dispatch(shaderFor(frame.features), groupsFor(test.balls.size(), 1),
                   {scene,
                    gbuffer,
                    lights,
                    requests,
                    shadows,
                    {kBindingModelBalls, frame.commands.stage<vec4>(test.balls)},
                    {kBindingModelVerdicts, test.verdicts}},
                   TestBallsPush{test.sight.eyeTravel});
  }
  std::swap(tests_.front(), tests_.back());
}

void HiddenModels::collect(uint32_t frameNumber) {
  const auto test = std::ranges::find(tests_, frameNumber, [](const Test& t) { return t.sight.frameNumber; });
  if (test == tests_.end()) return;
  known_ = test->sight;
  for (std::size_t i = 0; i < test->balls.size(); ++i) {
    Verdict& verdict = verdicts_[test->placements[i]];
    verdict.ball = test->balls[i];
    verdict.frameNumber = frameNumber;
    std::memcpy(&verdict.bits, test->verdicts.mapped() + i * sizeof(uint32_t), sizeof(uint32_t));
  }
}

}  // namespace sconce::render
