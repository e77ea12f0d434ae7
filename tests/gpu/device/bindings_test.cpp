#include <gmock/gmock.h>

#include "effects/glsl_compiler.hpp"
#include "gpu/device/device_test.hpp"

namespace sconce::test {
namespace {

auto isRefused(const char* cause) { return testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(cause)); }

/// Its shader adds a push constant to a word of set 1, and writes the sum to binding 3.
class Bindings : public DeviceTest {
 protected:
  Bindings() {
    set.write(0, input);
    persistent.add(1, set);
    commands.begin();
    commands.fill(input, 40);
  }

  static std::vector<uint32_t> adder() {
    return compileGlsl(R"(#version 460
      layout(set = 1, binding = 0) readonly buffer In { uint term; };
      layout(binding = 3) buffer Out { uint sum; };
      layout(push_constant) uniform Push { uint more; };
      void main() { sum = term + more; })",
                       "adder.comp")
        .spirv;
  }

  void add(const gpu::Bindings& bindings, gpu::Push push) {
    commands.dispatch(pipeline, gpu::Groups{}, bindings, push);
  }

  uint32_t sum() {
    device.wait(commands.submit());
    uint32_t word = 0;
    std::memcpy(&word, output.mapped(), sizeof(word));
    return word;
  }

  gpu::SetLayout layout{device, {{0}}};
  gpu::Pipeline pipeline{device, {"adder", {}, std::array{layout.handle()}}, adder()};
  gpu::Buffer input{device, 4, "input"}, output{device, 4, "output", gpu::MemoryUse::kReadback};
  gpu::DescriptorSet set{device, layout, "inputs"};
  gpu::Bindings persistent{};
  gpu::Commands commands{device};
};

TEST_F(Bindings, ACommandSeesWhatItIsGivenAndIgnoresTheRest) {
  add({persistent, {3, output}, {3, output}, {9, input}}, 2U);
  EXPECT_EQ(sum(), 42U);
}

TEST_F(Bindings, NothingStaysBoundForTheNextCommand) {
  add({persistent, {3, output}}, 2U);
  EXPECT_THAT([&] { add({persistent}, 2U); }, isRefused("adder uses binding 3 of set 0, which it was not given"));
  EXPECT_THAT([&] { add({{3, output}}, 2U); }, isRefused("adder uses binding 0 of set 1, which it was not given"));
}

TEST_F(Bindings, ANumberTakesOneResource) {
  EXPECT_THAT([&] { add({persistent, {3, output}, {3, input}}, 2U); }, isRefused("binding 3 is given two resources"));
}

TEST_F(Bindings, ASetWhoseBufferHasBeenReplacedIsStale) {
  input = gpu::Buffer(device, 64, "a larger input");
  EXPECT_THAT([&] { add({persistent, {3, output}}, 2U); }, isRefused("a buffer that has been replaced"));
}

TEST_F(Bindings, PushConstantsMustHaveTheShadersSize) {
  EXPECT_THAT([&] { add({persistent, {3, output}}, {}); }, isRefused("takes 4 bytes of push constants, not 0"));
  EXPECT_THAT(
      [&] {
        add({persistent, {3, output}}, uint64_t{2});
      },
      isRefused("takes 4 bytes of push constants, not 8"));
}

}  // namespace
}  // namespace sconce::test
