// Paths are UTF-8 on every system. This program has no manifest, so on Windows its code page is not.

#include <gmock/gmock.h>
#include <sconce/sconce.h>

#include <memory>
#include <thread>

#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "support/gltf_file.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

TEST(Paths, AreUtf8InArgumentsUrisAndMessages) {
  const TempFolder folder;
  const GltfFile file;
  folder.write("Уровень 城🔥/地.bin", file.buffer());
  folder.write("Уровень 城🔥/зал.gltf", file.gltf("%E5%9C%B0.bin"));
  const std::string level = platform::toUtf8(folder.path()) + "/Уровень 城🔥/";
  sconce_scene* scene = nullptr;
  ASSERT_EQ(sconce_scene_create(&scene), SCONCE_OK);
  const std::unique_ptr<sconce_scene, decltype(&sconce_scene_destroy)> owner(scene, sconce_scene_destroy);
  sconce_handle model = 0;
  EXPECT_EQ(sconce_model_load(scene, (level + "зал.gltf").c_str(), nullptr, &model), SCONCE_OK) << sconce_last_error();
  EXPECT_EQ(sconce_model_load(scene, (level + "нет.gltf").c_str(), nullptr, &model), SCONCE_BAD_FILE);
  EXPECT_THAT(sconce_last_error(), testing::StartsWith(level + "нет.gltf: cannot be read: "));
  EXPECT_EQ(sconce_model_load(scene, (level + "\xFF\xC3.gltf").c_str(), nullptr, &model), SCONCE_BAD_FILE);
}

TEST(Paths, AFileSavedTwiceInASecondHasChangedEachTime) {
  const TempFolder folder;
  platform::FileStatus last = platform::statusOf(folder.write("a", "0"));
  for (const char* text : {"1", "2", "3"}) {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    const platform::FileStatus now = platform::statusOf(folder.write("a", text));
    EXPECT_NE(std::exchange(last, now), now);
  }
}

}  // namespace
}  // namespace sconce::test
