#pragma once

#include <array>
#include <span>

#include "gpu/support/intercept.hpp"

namespace sconce::test {

/// While it lives, compute shaders are empty, and nothing is drawn or dispatched. A frame's host code, its allocations
/// and its copies all run, but a software driver compiles next to nothing, so a test can make hundreds of renderers.
class IdleGpu {
  static bool isCompute(std::span<const uint32_t> spirv) {
    constexpr uint32_t kHeaderWords = 5, kOpEntryPoint = 15, kGlCompute = 5;
    std::size_t at = kHeaderWords;
    while ((spirv[at] & 0xFFFFU) != kOpEntryPoint) at += spirv[at] >> 16U;
    return spirv[at + 1] == kGlCompute;
  }

  static VkResult createModule(VkDevice device, const VkShaderModuleCreateInfo* given,
                               const VkAllocationCallbacks* allocator, VkShaderModule* module) {
    // clang-format off
    static constexpr auto kEmptyShader = std::to_array<uint32_t>({
        0x07230203, 0x00010000, 0, 5, 0,  // SPIR-V 1.0, with ids below 5
        0x00020011, 1,                    // OpCapability Shader
        0x0003000E, 0, 1,                 // OpMemoryModel Logical GLSL450
        0x0005000F, 5, 1, 0x6E69616D, 0,  // OpEntryPoint GLCompute %1 "main"
        0x00060010, 1, 17, 64, 1, 1,      // OpExecutionMode %1 LocalSize 64 1 1
        0x00020013, 2,                    // %2 = OpTypeVoid
        0x00030021, 3, 2,                 // %3 = OpTypeFunction %2
        0x00050036, 2, 1, 0, 3,           // %1 = OpFunction %2 None %3
        0x000200F8, 4,                    // %4 = OpLabel
        0x000100FD, 0x00010038});         // OpReturn, OpFunctionEnd
    // clang-format on
    VkShaderModuleCreateInfo info = *given;
    if (isCompute({info.pCode, info.codeSize / 4})) {
      info.pCode = kEmptyShader.data();
      info.codeSize = sizeof(kEmptyShader);
    }
    return Intercept<vkCreateShaderModule>::driver(device, &info, allocator, module);
  }

  static constexpr auto kSkip = [](auto...) {};
  Intercept<vkCreateShaderModule> modules_{createModule};
  Intercept<vkCmdDispatch> dispatch_{kSkip};
  Intercept<vkCmdDispatchIndirect> dispatchIndirect_{kSkip};
  Intercept<vkCmdDraw> draw_{kSkip};
  Intercept<vkCmdDrawIndexed> drawIndexed_{kSkip};
  Intercept<vkCmdDrawIndirect> drawIndirect_{kSkip};
  Intercept<vkCmdDrawIndexedIndirectCount> drawIndexedIndirectCount_{kSkip};
};

}  // namespace sconce::test
