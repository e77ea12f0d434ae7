#pragma once

#include <array>

#include "render/common/viewpoint.hpp"
#include "render/lights/light_culler.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/hidden_models/hidden_model_types.h"
#include "render/shadows/virtual_shadow_maps.hpp"

namespace sconce::render {

/// Finds the animated models that walls hide from a view and from its lights, so that they need not be posed. Posing
/// comes before drawing, so a frame uses the results of the last finished one. Those are for enlarged spheres, and hold
/// only while the camera and the scene change gradually.
class HiddenModels final : public Walls {
 public:
  static Shader shaderFor(uint32_t features);

  /// Call before the scene is prepared. Frames before `firstValidFrame` no longer count.
  void begin(const Viewpoint& viewpoint, uint32_t firstValidFrame);
  [[nodiscard]] bool hide(const ModelReach& model) override { return ruleOut(model, kBallMayShow); }
  [[nodiscard]] bool hideShadowOf(const ModelReach& model) override { return ruleOut(model, kBallMayShadow); }

  /// Tests the models that were asked about since `begin`.
  void test(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer, const ViewLights& lights,
            const PageRequests& requests, const ShadowMaps& shadows);
  /// Says that the GPU has finished that frame.
  void collect(uint32_t frameNumber);

 private:
  struct Sight {
    uint32_t frameNumber = 0;
    vec3 eye{0};
    Frustum frustum{};
    float eyeTravel = 0;  // As TestBallsPush has it.

    [[nodiscard]] bool standsFor(const Sight& later) const;
  };
  struct Test {
    Sight sight;
    std::vector<uint32_t> placements;
    std::vector<vec4> balls;
    gpu::Buffer verdicts;
  };
  struct Verdict {
    vec4 ball{0};
    uint32_t frameNumber = 0, bits = 0;
    bool asked = false;  // Since `begin`.
  };

  bool ruleOut(const ModelReach& model, uint32_t bit);

  std::array<Test, 2> tests_;      // The one that is being gathered comes last.
  std::vector<Verdict> verdicts_;  // By placement.
  Sight known_;                    // Of the last frame that was collected.
  vec3 lastEye_{0};
  bool usable_ = false;
};

}  // namespace sconce::render
