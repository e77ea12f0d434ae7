#include <gtest/gtest.h>

#include "effects/effect_program.hpp"
#include "effects/glsl_compiler.hpp"
#include "render/common/pipelines.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

/// What Sconce asks of a device, and all that many have.
constexpr std::uint32_t kSharedMemoryBytes = 32 << 10;

TEST(SharedMemory, IsCountedAsStd430) {
  const CompiledGlsl shader = compileGlsl(R"(#version 460
    struct Pair { float first; vec2 second; };
    shared vec3 points[10];
    shared Pair pairs[3][2];
    shared mat3x4 rows[2];
    layout(binding = 0) buffer Out { uint i; float sum; };
    void main() { sum = points[i].x + pairs[i][i].first + rows[i][0].x; })",
                                          "sizes.comp");
  ASSERT_EQ(shader.error, "");
  EXPECT_EQ(gpu::reflect(shader.spirv).sharedBytes, 10U * 16 + 6 * 16 + 2 * 48);
}

TEST(SharedMemory, EveryEmbeddedShaderFits) {
  std::uint32_t largest = 0;
  for (const render::EmbeddedShader& shader : render::embeddedShaders()) {
    const std::uint32_t bytes = gpu::reflect(shader.code).sharedBytes;
    EXPECT_LE(bytes, kSharedMemoryBytes) << shader.name;
    largest = std::max(largest, bytes);
  }
  EXPECT_GT(largest, 0U);
}

TEST(SharedMemory, TheComputeStagesOfAnEffectFit) {
  const TempFolder folder;
  const auto casts = loadEffectProgram(folder.write("casts.glsl", R"(
    #pragma reach 1
    uniform sampler2D map;
    void moveVertex(inout Vertex v) { v.offset = textureLod(map, v.uv, 0.0).xyz; }
    void changeSurface(inout Surface s) { s.discarded = texture(map, s.uv).a < fwidth(s.uv.x); })"));
  const auto forward = loadEffectProgram(
      folder.write("forward.glsl",
                   "uniform sampler2D map;\nvoid drawForward(inout Forward f) { f.color = texture(map, f.uv).rgb; }"));
  for (const bool heap : {false, true}) {
    for (const auto& code : {casts->codeOf(EffectStage::kShadow, heap), forward->codeOf(EffectStage::kForward, heap)}) {
      ASSERT_FALSE(code.empty());
      EXPECT_LE(gpu::reflect(code).sharedBytes, kSharedMemoryBytes);
    }
  }
}

}  // namespace
}  // namespace sconce::test
