#pragma once

#include <memory>

#include "gpu/support/gpu_test.hpp"
#include "support/picture_files.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {

/// Feeds the post chain with radiance that no scene need be able to make.
class Darkroom : public testing::Test {
 protected:
  Darkroom();
  ~Darkroom() override;
  static void TearDownTestSuite();

  /// Develops a frame that follows the last one of its size by `seconds`. But for the changes, a nit is white and
  /// there is no bloom, tone mapper or dither.
  Image develop(const HdrImage& radiance, const std::string& changes = {}, float seconds = 0.1F);
  /// What one colour becomes, display-encoded from 0 to 1.
  glm::vec3 develop(glm::vec3 nits, const std::string& changes = {}, float seconds = 0.1F);
  /// Writes a .cube file, and returns the setting for it.
  std::string table(const std::string& text);

  float meteredLuminance = 0, exposureEv100 = 0;  ///< Of the last frame.

 private:
  struct Chain;
  std::unique_ptr<Chain> chain_;
  TempFolder folder_;
  int tables_ = 0;
};

glm::vec3 encodeSrgb(glm::vec3 linear);
glm::vec3 decodeSrgb(glm::vec3 encoded);

/// Both are display-encoded, from 0 to 1.
testing::AssertionResult withinAStep(glm::vec3 actual, glm::vec3 expected);

}  // namespace sconce::test
