// Prints the name of each pass when a test first runs it. It takes the place of the debugger that passes are named for.

#include <gtest/gtest.h>

#include <iostream>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "gpu/support/intercept.hpp"

namespace sconce::test {
namespace {

void VKAPI_CALL logPass(VkCommandBuffer, const VkDebugUtilsLabelEXT* label) {
  static std::mutex mutex;
  static std::set<std::string> seen;
  const std::scoped_lock lock(mutex);
  if (seen.insert(label->pLabelName).second) std::cout << "pass: " << label->pLabelName << std::endl;
}

void VKAPI_CALL endPass(VkCommandBuffer) {}

class PassLog : public testing::Environment {
 public:
  void SetUp() override {
    lookups_.emplace([](VkInstance instance, const char* name) {
      if (name == std::string_view("vkCmdBeginDebugUtilsLabelEXT"))
        return reinterpret_cast<PFN_vkVoidFunction>(logPass);
      if (name == std::string_view("vkCmdEndDebugUtilsLabelEXT")) return reinterpret_cast<PFN_vkVoidFunction>(endPass);
      return Lookups::driver(instance, name);
    });
  }

 private:
  using Lookups = Intercept<vkGetInstanceProcAddr>;
  std::optional<Lookups> lookups_;
};

const testing::Environment* const kPassLog = testing::AddGlobalTestEnvironment(new PassLog);

}  // namespace
}  // namespace sconce::test
