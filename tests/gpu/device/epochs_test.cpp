#include <random>

#include "effects/glsl_compiler.hpp"
#include "gpu/device/device_test.hpp"
#include "gpu/support/intercept.hpp"

namespace sconce::test {
namespace {

/// Buffers of one word each, and a shader whose result tells in which order it was run.
class Epochs : public DeviceTest {
 protected:
  static constexpr uint32_t kWords = 6;

  Epochs() {
    for (uint32_t i = 0; i < kWords; ++i) words.emplace_back(device, 4, "a word", gpu::MemoryUse::kReadback);
  }

  static std::vector<uint32_t> mixer() {
    return compileGlsl(R"(#version 460
      layout(binding = 0) readonly buffer In { uint from; };
      layout(binding = 1) buffer Out { uint to; };
      void main() { to = 3 * to + from; })",
                       "mixer.comp")
        .spirv;
  }

  void mix(uint32_t from, uint32_t to) {
    commands.dispatch(pipeline, gpu::Groups{}, {{0, words[from]}, {1, words[to]}});
  }

  std::array<uint32_t, kWords> results() {
    device.wait(commands.submit());
    std::array<uint32_t, kWords> values{};
    for (uint32_t i = 0; i < kWords; ++i) std::memcpy(&values[i], words[i].mapped(), 4);
    return values;
  }

  gpu::Pipeline pipeline{device, {"mixer", {}, {}}, mixer()};
  std::vector<gpu::Buffer> words;
  gpu::Commands commands{device};
};

TEST_F(Epochs, ReorderedCommandsGiveWhatTheyWouldInOrder) {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    std::array<uint32_t, kWords> expected{};
    commands.begin();
    if (seed % 4 != 0) commands.overlapPasses();
    for (const gpu::Buffer& word : words) commands.fill(word, 0);
    for (uint32_t step = 1; step <= 60; ++step) {
      commands.pass(random() % 2 == 0 ? "one" : "another");
      const uint32_t from = random() % kWords, to = (from + 1 + random() % (kWords - 1)) % kWords, kind = random() % 16;
      if (kind == 0) {
        commands.sendAhead();
      } else if (kind < 3) {
        commands.fill(words[to], expected[to] = step);
      } else if (kind < 5) {
        commands.copy(words[from], words[to], 4);
        expected[to] = expected[from];
      } else {
        mix(from, to);
        expected[to] = 3 * expected[to] + expected[from];
      }
    }
    EXPECT_EQ(results(), expected) << seed;
  }
}

TEST_F(Epochs, TwoChainsShareTheirBarriersAndTheirTime) {
  int barriers = 0;
  const Intercept<vkCmdPipelineBarrier2> counting([&](auto... arguments) {
    ++barriers;
    Intercept<vkCmdPipelineBarrier2>::driver(arguments...);
  });
  for (const bool overlaps : {false, true}) {
    gpu::PassTimer timer(device);
    barriers = 0;
    commands.begin(&timer);
    if (overlaps) commands.overlapPasses();
    commands.pass("one");
    for (int i = 0; i < 5; ++i) mix(0, 1);
    commands.pass("another");
    for (int i = 0; i < 5; ++i) mix(0, 2);
    results();
    EXPECT_EQ(barriers, overlaps ? 4 + 1 : 8 + 1);  // The last is the submission's.

    std::vector<PassTime> passes;
    const double total = timer.read(passes);
    ASSERT_EQ(passes.size(), 2U);
    EXPECT_EQ(passes[0].name, "one");
    EXPECT_DOUBLE_EQ(passes[0].milliseconds + passes[1].milliseconds, total);
    EXPECT_TRUE(!overlaps || passes[0].milliseconds == passes[1].milliseconds);
  }
}

}  // namespace
}  // namespace sconce::test
