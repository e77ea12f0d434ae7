#include <gmock/gmock.h>

#include <sconce/scene.hpp>

#include "support/gltf_file.hpp"

namespace sconce::test {
namespace {

/// A level of five files in a host's archive, of which any one read may fail.
class FailingReads : public testing::Test {
 protected:
  struct ArchiveError {};
  enum class Failure { kThrows, kMissing, kCutOff };

  FailingReads() {
    GltfFile level;
    level.setAttribute("TEXCOORD_0", {0, 0, 1, 0, 0, 1}, 2).setImage("{'uri': 'brick.png'}");
    level.set("/nodes/0/name", "'Wall'").set("/nodes/0/extras", "{'sconce_fog': 'box'}");
    files = {{"level.gltf", level.gltf("level.bin")},
             {"level.bin", level.buffer()},
             {"brick.png", encodePng({1, 1}, 0, 8, "a")},
             {"slats.png", encodePng({2, 1}, 0, 8, "bc")},
             {"level.sconce.json", R"({"format": 1, "objects": {"Wall": {"particles": "dust"},
                 "Lamp": {"added": true, "light": "spot", "pattern": "slats.png"}}})"}};
  }

  [[nodiscard]] LoadOptions failing(const std::string& name, Failure failure) const {
    const auto read = [this, name, failure](const std::filesystem::path& path) {
      const bool fails = path == name;
      if (fails && failure == Failure::kThrows) throw ArchiveError();
      const std::string& bytes = files.at(path.string());
      const std::vector<std::uint8_t> given(bytes.begin(), bytes.end() - (fails ? std::ssize(bytes) / 2 : 0));
      return fails && failure == Failure::kMissing ? std::nullopt : std::optional(given);
    };
    return {.read = read, .log = [](LogLevel, std::string_view) {}, .look = true};
  }

  [[nodiscard]] std::size_t objectCount() const {
    const SceneCounts counts = scene.counts();
    return counts.meshes + counts.materials + counts.textures + counts.nodes + counts.lights +
           scene.fogVolumes().size() + scene.emitters().size();
  }

  std::map<std::string, std::string> files;
  Scene scene;
};

TEST_F(FailingReads, WhatTheHostThrowsPassesThroughAndLeavesNothing) {
  for (const auto& file : files) {
    const LoadOptions options = failing(file.first, Failure::kThrows);
    EXPECT_THROW(scene.load("level.gltf", options), ArchiveError) << file.first;
    EXPECT_THROW(std::ignore = loadAsset("level.gltf", options), ArchiveError) << file.first;
    EXPECT_EQ(objectCount(), 0U) << file.first;
  }
}

TEST_F(FailingReads, ALostImageIsAWarningAndAnyOtherLostFileIsNamed) {
  for (const Failure failure : {Failure::kMissing, Failure::kCutOff}) {
    for (const std::string name : {"brick.png", "slats.png"}) {
      const Model model = scene.add(loadAsset("level.gltf", failing(name, failure)));
      EXPECT_THAT(model.warnings(), testing::ElementsAre(testing::HasSubstr(name)));
      EXPECT_EQ(model.place().lights().at(0).pattern().valid(), name != "slats.png");
      model.unload();
    }
    for (const std::string name : {"level.gltf", "level.bin"})
      EXPECT_THAT(refusalOf([&] { scene.load("level.gltf", failing(name, failure)); }), testing::HasSubstr(name));
  }
  EXPECT_THAT(refusalOf([&] { scene.load("level.gltf", failing("level.sconce.json", Failure::kCutOff)); }),
              testing::HasSubstr("level.sconce.json: line"));
  EXPECT_EQ(objectCount(), 0U);
}

TEST_F(FailingReads, ALookWhoseImageThrowsChangesNothingAndCanBeSetAgain) {
  const Model model = scene.load("level.gltf", failing("level.sconce.json", Failure::kMissing));
  const Placement placement = model.place();
  const std::size_t before = objectCount();
  EXPECT_THROW(model.setLook(files["level.sconce.json"], failing("slats.png", Failure::kThrows)), ArchiveError);
  EXPECT_EQ(objectCount(), before);
  EXPECT_EQ(model.look(), "");

  model.setLook(files["level.sconce.json"], failing("", Failure::kThrows));
  EXPECT_EQ(placement.lights().at(0).pattern().size(), (Size{2, 1}));
}

}  // namespace
}  // namespace sconce::test
