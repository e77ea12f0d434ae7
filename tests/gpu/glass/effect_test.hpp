#pragma once

#include "gpu/support/gpu_test.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {

class Effects : public GpuTest {
 protected:
  ~Effects() override {
    for (const Effect& effect : effects_) {
      if (effect.valid()) effect.remove();
    }
  }

  Effect load(std::string_view glsl) { return loadFile(folder.write("test.glsl", glsl)); }
  Effect loadFile(const std::filesystem::path& path) {
    return effects_.emplace_back(
        scene.loadEffect(path, {.log = [this](LogLevel, std::string_view line) { logged = line; }}));
  }
  Instance addCard(float x) { return addQuad({x, 0, -3}, {0.4F, 0, 0}, {0, 0.4F, 0}); }

  TempFolder folder;
  std::string logged;

 private:
  std::vector<Effect> effects_;
};

}  // namespace sconce::test
