#include <gmock/gmock.h>

#include <sconce/sconce.hpp>

#include "effects/effect_package.hpp"
#include "support/fuzz_seed.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kGlow =
    "uniform float gain = 2;\nvoid changeSurface(inout Surface s) { s.emissive = vec3(gain); }";

TEST(EffectSource, ReadsUniformsAndTheirDefaults) {
  const EffectSource source = parseEffect(
      "\xEF\xBB\xBF// uniform float not;\r\nuniform vec3 a = vec3(-.5);\r\n"
      "uniform vec2 b = vec2(1e-1, 2.0f); /* uniform */ uniform sampler2D c;\rvoid drawForward(inout Forward f) {}",
      "x");
  ASSERT_EQ(source.parameters.size(), 3U);
  EXPECT_EQ(glm::vec3(source.parameters[0].initial), glm::vec3(-0.5F));
  EXPECT_EQ(glm::vec2(source.parameters[1].initial), glm::vec2(0.1F, 2));
  EXPECT_EQ(source.parameters[2].components, 0);
  EXPECT_TRUE(source.drawsForward && !source.changesSurface && !source.changesShadow());
}

TEST(EffectSource, FaultsNameTheFileAndTheLine) {
  const TempFolder folder;
  Scene scene;
  for (const auto& [text, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"", "bad.glsl:1: an effect needs one of"},
           {"\nuniform mat4 m;", "bad.glsl:2: a uniform is a float"},
           {"uniform vec2 v = vec2(1,\n x);", "bad.glsl:2: expected a number"},
           {"uniform float f =", "bad.glsl:1: expected a number"},
           {"void moveVertex(inout Vertex v) {}", "#pragma reach"},
           {"#pragma reach -1", "bad.glsl:1: the reach"},
           {"#include \"x\"", "bad.glsl:1: an effect has no #include"},
           {"void changeSurface(inout Surface s) {\n discard; }", "bad.glsl:2: set surface.discarded"},
           {"uniform float f;\r\nvoid changeSurface(inout Surface s) {\r\n s.color = f(); }", "bad.glsl:3: error: 'f'"},
           {"void changeSurface(inout Vertex v) {}", "bad.glsl: error: 'changeSurface'"},
           {"void changeSurface(inout Surface s) { /* ", "bad.glsl"},
           {std::string("\xFF\xFEv\0", 4), "not UTF-8"},
           {"SCONCEFX", "cut off or damaged"}}) {
    const std::filesystem::path path = folder.write("bad.glsl", keepAsSeed("effect", text));
    const std::string expected = message;
    EXPECT_THAT([&] { scene.loadEffect(path); }, ThrowsMessage<Error>(HasSubstr(expected))) << text;
  }
}

TEST(EffectSource, TheExamplesCompile) {
  for (const char* name : {"dissolve", "hit_flash", "hologram", "outline"}) {
    const auto path = std::filesystem::path(SCONCE_SOURCE_DIR) / "examples/effects" / (name + std::string(".glsl"));
    EXPECT_FALSE(loadEffectProgram(path)->codeOf(EffectStage::kVertex, true).empty()) << name;
  }
}

TEST(EffectParameters, AreCheckedByNameTypeAndValue) {
  const TempFolder folder;
  Scene scene;
  const Effect effect = scene.loadEffect(folder.write("glow.glsl", kGlow));
  EXPECT_THAT(effect.parameters(), ElementsAre("gain"));
  EXPECT_THAT([&] { effect.setParameter("gian", 1.F); }, ThrowsMessage<Error>(HasSubstr("gain")));
  EXPECT_THAT([&] { effect.setParameter("gain", Vec2{}); }, ThrowsMessage<Error>(HasSubstr("is a float, not a vec2")));
  EXPECT_THROW(effect.setParameter("gain", std::numeric_limits<float>::quiet_NaN()), Error);

  const Instance instance =
      scene.addInstance(scene.addMesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}), scene.addMaterial());
  EXPECT_THAT([&] { instance.setParameter("gain", 1.F); }, ThrowsMessage<Error>(HasSubstr("no effect")));
  effect.remove();
  EXPECT_THAT([&] { instance.setEffect(effect); }, ThrowsMessage<Error>(HasSubstr("effect has been removed")));
}

TEST(PrecompiledEffect, HoldsTheSameCodeAndIsRefusedWhenDamaged) {
  const TempFolder folder;
  const std::filesystem::path source = folder.write("glow.glsl", kGlow), package = folder.path() / "glow.sfx";
  compileEffect(source, package);
  EXPECT_EQ(loadEffectProgram(package)->code, loadEffectProgram(source)->code);
  EXPECT_THROW(compileEffect(source, source), Error);

  std::string bytes = folder.read("glow.sfx");
  bytes[bytes.size() / 2] ^= 1;
  EXPECT_THAT([&] { loadEffectProgram(folder.write("glow.sfx", bytes)); }, ThrowsMessage<Error>(HasSubstr("damaged")));
}

TEST(PrecompiledEffect, UnpacksToWhatWasPackedAndNoPartOfItDoes) {
  const EffectPackage package{std::string(kGlow), 7, {{{1, 2}, {}, {3}}}};
  const std::string bytes = keepAsSeed("effect", packEffect(package));
  EXPECT_EQ(unpackEffect(bytes, "glow.sfx"), package);
  for (std::size_t length = 0; length < bytes.size(); ++length) {
    EXPECT_THAT([&] { unpackEffect(bytes.substr(0, length), "glow.sfx"); },
                ThrowsMessage<Error>(HasSubstr("glow.sfx: the precompiled effect is cut off")));
  }
}

TEST(PrecompiledEffect, ItsTextIsHeldToTheLimitsOfAnEffect) {
  const TempFolder folder;
  const auto load = [&](const std::string& text) { loadEffectProgram(folder.write("a.sfx", packEffect({text}))); };
  EXPECT_THAT([&] { load(std::string(kGlow) + std::string(256 << 10, ' ')); },
              ThrowsMessage<Error>(HasSubstr("256 KB")));
  EXPECT_THAT([&] { load(std::string(kGlow) + '\0'); }, ThrowsMessage<Error>(HasSubstr("not UTF-8")));
}

TEST(PrecompiledEffect, OneOfFormat1FromAnotherVersionIsCompiledAgain) {
  std::string bytes = std::string("SCONCEFX\1\0\0\0", 12) + static_cast<char>(kGlow.size()) + std::string(3, 0);
  bytes += std::string(kGlow) + "whatever" + std::string(20, 0);
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3;
  for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(hash >> shift);

  const TempFolder folder;
  EXPECT_EQ(loadEffectProgram(folder.write("old.sfx", bytes))->code,
            loadEffectProgram(folder.write("glow.glsl", kGlow))->code);
}

}  // namespace
}  // namespace sconce::test
