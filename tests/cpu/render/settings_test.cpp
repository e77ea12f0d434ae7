#include "render/settings_table.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include <sconce/error.hpp>

namespace sconce::test {
namespace {

TEST(Settings, EachFieldReadsBackItsOwnText) {
  Settings changed;
  for (const SettingInfo& info : settingsTable()) {
    const bool file = info.value == SettingInfo::Value::kFile;
    const std::string number = info.max > 1 ? std::to_string(static_cast<int>(info.max)) : "0.75";
    if (info.value == SettingInfo::Value::kWordsOnly) {
      changed.set(info.key, changed.get(info.key) == info.words.back() ? info.words.front() : info.words.back());
    } else {
      changed.set(info.key, file ? "a b.c" : number);
    }
    EXPECT_NE(changed.get(info.key), Settings().get(info.key)) << info.key;
  }
  Settings copy;
  for (const SettingInfo& info : settingsTable()) copy.set(info.key, changed.get(info.key));
  EXPECT_TRUE(copy == changed);
}

TEST(Settings, AColourIsOneNumberOrThree) {
  Settings settings;
  settings.set("gain", "2");
  EXPECT_EQ(settings.gain, (Vec3{2, 2, 2}));
  settings.set("gain", "1,0.5,0");
  for (const char* bad : {"", "1,1", "1,1,1,", "1,1,1,1", "1,,1", "1,1,9", "nan"}) {
    EXPECT_THROW(settings.set("gain", bad), Error) << bad;
  }
  EXPECT_EQ(settings.gain, (Vec3{1, 0.5F, 0}));
}

TEST(Settings, TheEndOfAFadeCountsAsTheLimit) {
  EXPECT_TRUE(render::checkSettings({.vignette = 1.0000001F, .gain = {-1e-8F, 1, 1}, .fogDensity = -1e-8F}) ==
              (Settings{.vignette = 1, .gain = {0, 1, 1}}));
  EXPECT_THROW(render::checkSettings({.fogDensity = -1e-3F}), Error);
}

TEST(Settings, FieldsSetDirectlyAreCheckedToo) {
  EXPECT_NO_THROW(render::checkSettings({}));
  EXPECT_THROW(render::checkSettings({.bloom = NAN}), Error);
  EXPECT_THROW(render::checkSettings({.toneMapper = static_cast<ToneMapper>(9)}), Error);
  EXPECT_THROW(render::checkSettings({.gamma = {1, 0, 1}}), Error);
}

}  // namespace
}  // namespace sconce::test
