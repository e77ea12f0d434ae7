#pragma once

#include "gpu/commands.hpp"
#include "gpu/support/gpu_test.hpp"

namespace sconce::test {

/// A device under validation, with no renderer.
class DeviceTest : public testing::Test {
 protected:
  gpu::Device device{checkedContextOptions()};
};

}  // namespace sconce::test
