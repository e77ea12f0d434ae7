#include <gmock/gmock.h>

#include <sconce/sconce.hpp>

#include "effects/effect_program.hpp"

namespace sconce::test {
namespace {

TEST(SavedEffect, OneThatVersion010CompiledOpensWhole) {
  const auto path = std::filesystem::path(SCONCE_SOURCE_DIR) / "tests/saved/tint.sfx";
  Scene scene;
  const Effect effect = scene.loadEffect(path);
  EXPECT_THAT(effect.parameters(), testing::ElementsAre("gain", "tint", "map"));
  effect.setParameter("map", scene.addTexture(Image{{1, 1}, {255, 0, 0, 255}}));

  const auto program = loadEffectProgram(path);
  EXPECT_THAT(program->text, testing::HasSubstr("colorTexture(map, surface.uv).rgb * texture(map, surface.uv).a"));
  EXPECT_EQ(program->source.parameters.at(0).initial.x, 2);
  EXPECT_EQ(glm::vec3(program->source.parameters.at(1).initial), glm::vec3(1, 0.5F, 0.25F));
  EXPECT_TRUE(program->source.changesSurface);
}

}  // namespace
}  // namespace sconce::test
