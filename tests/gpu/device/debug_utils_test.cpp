#include <gmock/gmock.h>

#include <set>

#include "gpu/support/gpu_test.hpp"
#include "render/view_state.hpp"

namespace sconce::test {
namespace {

/// What a debugger would be told.
struct Capture {
  std::set<std::string> labels;
  std::set<std::pair<VkObjectType, std::string>> names;
  std::map<VkCommandBuffer, int> openLabels;
};
Capture capture;

void listenTo(const gpu::Context& constant) {
  auto& context = const_cast<gpu::Context&>(constant);
  capture = {};
  context.beginLabel = [](VkCommandBuffer commands, const VkDebugUtilsLabelEXT* label) {
    capture.labels.insert(label->pLabelName);
    EXPECT_EQ(++capture.openLabels[commands], 1) << label->pLabelName;
  };
  context.endLabel = [](VkCommandBuffer commands) { EXPECT_EQ(--capture.openLabels[commands], 0); };
  context.nameObject = [](VkDevice, const VkDebugUtilsObjectNameInfoEXT* info) {
    capture.names.emplace(info->objectType, info->pObjectName);
    return VK_SUCCESS;
  };
}

using DebugUtils = GpuTest;

TEST_F(DebugUtils, EachTimedPassHasALabelAndObjectsHaveNames) {
  addQuad({0, 0, -3}, {1, 0, 0}, {0, 1, 0});
  addPointLight({0, 0, -1}, 10, 10);
  drawWith(makeRenderer(scene));
  const gpu::Context& context = render::RendererAccess::core(renderer())->device.context();
  ASSERT_TRUE(context.beginLabel != nullptr && context.endLabel != nullptr && context.nameObject != nullptr);
  listenTo(context);
  draw();
  draw();

  EXPECT_THAT(capture.labels, testing::IsSupersetOf({"g-buffer", "shadow drawing", "lighting", "tone mapping"}));
  for (const PassTime& pass : statistics().passes) EXPECT_THAT(capture.labels, testing::Contains(pass.name));
  EXPECT_THAT(capture.openLabels, testing::Each(testing::Pair(testing::_, 0)));
  EXPECT_TRUE(capture.names.contains({VK_OBJECT_TYPE_IMAGE, "G-buffer A"}));
  EXPECT_TRUE(capture.names.contains({VK_OBJECT_TYPE_BUFFER, "the depth pyramid"}));
  EXPECT_TRUE(capture.names.contains({VK_OBJECT_TYPE_DESCRIPTOR_SET, "the scene"}));
  EXPECT_TRUE(capture.names.contains({VK_OBJECT_TYPE_PIPELINE, "passes/post/finish.comp"}));
}

}  // namespace
}  // namespace sconce::test
