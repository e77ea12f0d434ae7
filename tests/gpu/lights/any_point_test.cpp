// markPoint and directLight for points anywhere, called as a new pass would call them.

#include <random>

#include "effects/glsl_compiler.hpp"
#include "gpu/support/gpu_test.hpp"
#include "render/view_state.hpp"

namespace sconce::test {
namespace {

/// Relative to the eye. With a normal of 0 it is in the air.
struct Probe {
  glm::vec3 position;
  float footprint;
  glm::vec4 normal{0};
};

struct ProbedLight {
  glm::vec3 lux;
  float inconclusive;  ///< Lights for which the pages were not the whole answer.
};

constexpr std::string_view kProbeHead = R"(#version 460
#define TEXTURE_HEAP HEAP
#include "render/common/bindings.h"
#include "render/shading/shading_point.glsl"
layout(local_size_x = 8) in;
READS(kOwnBindings, mat2x4 probes[]);
ShadingPoint ownPoint() {
  vec4 place = probes[gl_GlobalInvocationID.x][0];
  vec3 normal = probes[gl_GlobalInvocationID.x][1].xyz;
  if (normal == vec3(0)) return pointInAir(place.xyz, place.w);
  return pointOnSurface(place.xyz, place.w, normal, normal, 0.0, place.xyz + 1e-3 * normal);
}
)";

constexpr std::string_view kProbeMarking = R"(#include "render/shading/mark_point.glsl"
void main() { markPoint(ownPoint()); }
)";

constexpr std::string_view kProbeLighting = R"(#include "render/shading/direct_light.glsl"
#include "render/shading/trace_shadow.glsl"
const uint kBindingResults = kOwnBindings + 1;
WRITES(kBindingResults, vec4 results[]);
float inconclusive = 0.0;
vec3 scatter(vec3 towardsLight) { return vec3(ownPoint().onSurface ? max(dot(ownPoint().normal, towardsLight), 0.0) : 1.0); }
bool hasWitness(uint slot, uint place, bool sun) { return false; }
vec3 settle(uint slot, ViewLight light, LightSample incident, ShadingPoint point, ShadowVerdict verdict, vec3 radiance, bool sun) {
  ++inconclusive;
  return radiance * traceShadow(light, incident, point, verdict, sun);
}
void main() {
  vec3 lux = directLight(ownPoint());
  results[gl_GlobalInvocationID.x] = vec4(lux, inconclusive);
}
)";

class AnyPoint : public GpuTest {
 protected:
  /// Draws a frame, and then one whose only points are the probes: a multiple of 8.
  std::vector<ProbedLight> light(std::span<const Probe> probes, bool marked) {
    using namespace render;
    draw();
    RenderCore& core = *RendererAccess::core(renderer());
    gpu::Device& device = core.device;
    gpu::Commands& commands = core.commands;
    const Viewpoint viewpoint(toGlm(camera.worldMatrix()), camera.lens(), {size.width, size.height});
    FrameData data{.number = ++core.frameNumber,
                   .sunCount = core.sunCount(core.settings()),
                   .shadowDetail = 1,
                   .lightTreeRoot = core.reader.data().lightTree.root,
                   .crowded = core.crowded(core.settings())};
    viewpoint.describe(data, viewpoint, {});
    const VkDeviceSize bytes = sizeof(ProbedLight) * probes.size();
    const gpu::Buffer constants(device, sizeof(data), "constants"), counters(device, sizeof(Counters), "counters");
    const gpu::Buffer results(device, bytes, "results"), readBack(device, bytes, "results", gpu::MemoryUse::kReadback);
    Statistics unused;
    const FrameContext frame{commands, core.pipelines,      core.settings(),
                             data,     constants,           counters,
                             unused,   viewpoint.frustum(), core.features(core.settings())};
    const gpu::Groups groups = groupsFor(probes.size(), 8);
    LightCuller culler;
    ShadowHistory history;

    commands.begin();
    commands.copy(commands.stage(std::span<const FrameData>(&data, 1)), constants);
    commands.fill(counters, 0);
    const ViewLights lights =
        culler.run(frame, core.gpuScene, RendererAccess::state(view()).frame->gbuffer().depthPyramid, {});
    const gpu::Bindings common{frame, core.gpuScene, lights, {kOwnBindings, commands.stage(probes)}};
    const PageRequests requests = core.shadows.beginMarking(frame, core.gpuScene, history, core.reachMaps);
    if (marked) commands.dispatch(pipelineOf(core, kProbeMarking), groups, {common, requests});
    const ShadowMaps maps = core.shadows.render(frame, core.gpuScene, requests);
    commands.dispatch(pipelineOf(core, kProbeLighting), groups, {common, maps, core.bvh, {kOwnBindings + 1, results}});
    commands.copy(results, readBack, bytes);
    device.wait(commands.submit());
    const auto* first = reinterpret_cast<const ProbedLight*>(readBack.mapped());
    return {first, first + probes.size()};
  }

  /// By the formula and the CPU's rays.
  [[nodiscard]] glm::vec3 expectedLux(const Probe& probe) const {
    const glm::vec3 normal(probe.normal), point = probe.position + toGlm(camera.worldPosition());
    glm::vec3 sum(0);
    for (const Light& handle : scene.lights()) {
      const LightDesc light = handle.desc();
      const glm::vec3 towards = towardsLight(light, point);
      const float reach =
          light.type == LightType::kDirectional ? 1e6F : glm::distance(point, toGlm(light.transform.position));
      if (!light.enabled ||
          (light.castsShadow && scene.raycast({fromGlm(point + 1e-3F * normal), fromGlm(towards)}, reach)))
        continue;
      sum += toGlm(light.color) * illuminance(light, point) *
             (normal == glm::vec3(0) ? 1 : std::max(glm::dot(normal, towards), 0.F));
    }
    return sum;
  }

 private:
  const gpu::Pipeline& pipelineOf(render::RenderCore& core, std::string_view body) {
    const auto [entry, added] = pipelines_.try_emplace({body, core.features(core.settings())});
    if (!added) return entry->second;
    std::string text = std::string(kProbeHead).append(body);
    text.replace(text.find(" HEAP"), 5, core.device.profile().textureHeap ? " 1" : " 0");
    const CompiledGlsl code = compileGlsl(text, "probe.comp");
    if (code.spirv.empty()) throw std::runtime_error(code.error);
    return entry->second = {core.device, core.pipelines.setup("a probe", {core.features(core.settings())}), code.spirv};
  }

  std::map<std::pair<std::string_view, std::uint32_t>, gpu::Pipeline> pipelines_;
};

TEST_F(AnyPoint, GetsTheShadowedLightOfEveryLampInOrOutOfView) {
  std::mt19937 random(15);
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 10000) / 1e4F;
  };
  // Away from the origin, with the eye in the middle: most of it is out of view.
  const Vec3 middle{300, 0, -200};
  const auto anywhere = [&](float top) {
    return middle + Vec3{between(-12, 12), between(0.2F, top), between(-12, 12)};
  };
  addFloor(30).setPosition(middle);
  for (int i = 0; i < 12; ++i) {
    const Vec3 place = anywhere(2);
    addBox(place - Vec3{2, 2, 0.05F}, place + Vec3{2, 1, 0.05F});
  }
  // More in one place than a cell of their octree holds.
  for (int i = 0; i < 100; ++i) {
    scene.addLight({.type = i % 4 == 0 ? LightType::kSpot : LightType::kPoint,
                    .transform = lookAt(i < 40 ? middle + Vec3{5, 1, 5} : anywhere(4), middle),
                    .color = {between(0, 1), between(0, 1), 1},
                    .intensity = between(1, 9),
                    .range = i % 25 == 1 ? 40 : between(2, 6),
                    .enabled = i % 10 != 3,
                    .castsShadow = i % 10 != 7});
  }
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({1, 1, 2}, {}), .intensity = 0.5F});
  look(middle + Vec3{0, 1.5F, 0}, middle + Vec3{0, 1, -1});

  std::vector<Probe> probes;
  for (int i = 0; i < 512; ++i) {
    Probe probe{toGlm(anywhere(3) - camera.worldPosition()), i % 2 == 0 ? 0.02F : 0.1F};
    if (i % 4 == 3) probe = {{probe.position.x, -1.5F, probe.position.z}, probe.footprint, {0, 1, 0, 0}};
    probes.push_back(probe);
  }
  std::array<float, 2> inconclusive{};
  for (const bool marked : {false, true}) {
    const std::vector<ProbedLight> found = light(probes, marked);
    for (std::size_t i = 0; i < probes.size(); ++i) {
      EXPECT_TRUE(sameColor(found[i].lux, expectedLux(probes[i]))) << "probe " << i << (marked ? ", marked" : "");
      inconclusive[marked] += found[i].inconclusive;
    }
  }
  EXPECT_LT(inconclusive[1], 0.85 * inconclusive[0]) << "the pages that were marked must spare rays";

  // In a closed box that is finer than any texel, no light is left.
  const Vec3 hidden = middle + Vec3{5.5F, 1, 5};
  addBox(hidden - Vec3{0.01F, 0.01F, 0.01F}, hidden + Vec3{0.01F, 0.01F, 0.01F});
  for (const Light& lamp : scene.lights()) lamp.setCastsShadow(true);
  EXPECT_EQ(light(std::vector(8, Probe{toGlm(hidden - camera.worldPosition()), 0.5F}), true).at(0).lux, glm::vec3(0));
}

}  // namespace
}  // namespace sconce::test
