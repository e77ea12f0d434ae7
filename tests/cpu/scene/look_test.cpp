#include <gmock/gmock.h>

#include <random>

#include <sconce/level.hpp>

#include "support/c_api.hpp"
#include "support/fuzz_seed.hpp"
#include "support/gltf_file.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string doubleQuoted(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return text;
}

std::string lookWith(const std::string& parts) {
  return keepAsSeed("look", doubleQuoted("{'format': 1, " + parts + "}"));
}

class LookTest : public testing::Test {
 protected:
  /// A solid wall, two lamps of one name and one of none that share a light of 50 cd, and fog.
  LookTest() {
    const std::string light = "'extensions': {'KHR_lights_punctual': {'light': 0}}";
    file.set("/extensions/KHR_lights_punctual/lights", "[{'type': 'spot', 'intensity': 50, 'range': 8}]");
    file.set("/materials", "[{'name': 'Brick'}]").setInPrimitive("material", 0);
    file.set("/nodes",
             "[{'name': 'Wall', 'mesh': 0, 'children': [1, 2, 3, 4], 'extras': {'sconce_solid': 1, 'own': 3}},"
             " {'name': 'Lamp', 'translation': [1, 2, 3], " +
                 light + "}, {'name': 'Lamp', " + light + "}, {" + light +
                 "}, {'name': 'Mist', 'extras': {'sconce_fog': 'box', 'sconce_fog_density': 2}}]");
    options.log = [this](LogLevel, std::string_view line) { logged.emplace_back(line); };
    folder.write("slats.png", encodePng({2, 1}, 0, 8, "ab"));
  }

  [[nodiscard]] std::filesystem::path write(const std::string& look) const {
    if (!look.empty()) folder.write("level.sconce.json", look);
    return folder.write("level.glb", file.glb());
  }
  Placement open(const std::string& parts) {
    return (model = scene.load(write(parts.empty() ? "" : lookWith(parts)), options)).place();
  }

  TempFolder folder;
  GltfFile file;
  LoadOptions options;
  std::vector<std::string> logged;
  Scene scene;
  Model model;
};

TEST_F(LookTest, ChangesAddsAndDeletesByName) {
  const Placement level = open(R"('objects': {
      'Lamp': {'intensity': 7, 'position': [4, 5, 6], 'flicker': 0.5, 'pattern': 'slats.png', 'name': 'Torch'},
      'Lamp#2': {'deleted': true}, '#1': {'shape': 'rectangle', 'size': [2, 0.25]}, 'Mist': {'fog_noise': 1},
      'Fill': {'added': true, 'light': 'sun', 'color': [1, 0, 0]}, 'Fire': {'added': true, 'particles': 'fire'},
      'Stain': {'added': true, 'decal': 'Blood', 'decal_order': 2}, 'Hall': {'added': true, 'room': 'hall', 'scale': 3}},
    'materials': {'Brick': {'roughness': 0.25}, 'Blood': {'added': true, 'color': [1, 0, 0], 'texture': 'slats.png'}})");
  EXPECT_THAT(logged, testing::IsEmpty());
  const std::vector<Light> lights = level.lights();
  ASSERT_EQ(lights.size(), 3U);
  EXPECT_EQ(scene.findLight("Torch"), lights[0]);
  EXPECT_EQ(lights[0].node().lookName(), "Lamp");
  EXPECT_EQ(lights[0].intensity(), 7);
  EXPECT_EQ(lights[0].range(), 8);
  EXPECT_EQ(lights[0].worldPosition(), (Vec3{4, 5, 6}));
  EXPECT_EQ(lights[0].flicker().depth, 0.5F);
  EXPECT_EQ(lights[0].pattern().size(), (Size{2, 1}));
  EXPECT_EQ(lights[1].intensity(), 100);
  EXPECT_EQ(level.node("Fill").light().type(), LightType::kDirectional);
  EXPECT_EQ(scene.findFogVolume("Mist").fog(), (Fog{.density = 2, .noise = 1}));
  EXPECT_TRUE(scene.findEmitter("Fire").valid());
  const Decal stain = scene.decals().at(0);
  EXPECT_EQ(stain.desc().order, 2);
  EXPECT_NEAR(stain.worldMatrix().elements[9], 1, 1e-6);
  EXPECT_EQ(stain.material().lookName(), "Blood");
  EXPECT_EQ(stain.material().texture(TextureSlot::kBaseColor), lights[0].pattern());
  EXPECT_EQ(model.materials().at(0).surface().roughness, 0.25F);
  EXPECT_EQ(readLevel(level).rooms.at(0).volumes.at(0).max, (Vec3{3, 3, 3}));

  model.unload();
  const SceneCounts left = scene.counts();
  EXPECT_EQ(left.nodes + left.lights + left.materials + left.textures, 0U);
}

TEST_F(LookTest, AnEntryWithNoObjectIsReportedAndKept) {
  const std::string parts =
      "'objects': {'Gone': {'intensity': 1}, 'Lamp': {'added': true, 'light': 'sun'}}, 'materials': {'Tin': {'alpha': "
      "1}}";
  open(parts);
  EXPECT_THAT(logged, ElementsAre(HasSubstr("level.sconce.json: the entry for the material 'Tin'"), HasSubstr("'Gone'"),
                                  HasSubstr("'Lamp' is not used, as the level now has")));
  EXPECT_EQ(model.warnings(), logged);
  EXPECT_EQ(model.look(), lookWith(parts));
  EXPECT_EQ(scene.counts().lights, 3U);
}

TEST_F(LookTest, OutlastsAnExportInAnotherOrder) {
  const std::string parts = "'objects': {'Lamp': {'flicker': 0.5}}";
  const Flicker before = open(parts).node("Lamp").light().flicker();
  file.set("/nodes/0/children", "[4, 3, 1]").set("/nodes/1/translation", "[9, 9, 9]");
  const Light lamp = open(parts).node("Lamp").light();
  EXPECT_EQ(lamp.flicker(), before);
  EXPECT_EQ(lamp.worldPosition(), (Vec3{9, 9, 9}));
}

TEST_F(LookTest, ATypeOrCandelaTakeThePlaceOfTheLevelsShapeOrNits) {
  file.set("/nodes/1/extras", "{'sconce_shape': 'rectangle', 'sconce_size': 2, 'sconce_nits': 9}");
  EXPECT_EQ(open("'objects': {'Lamp': {'intensity': 8}}").node("Lamp").light().intensity(), 2);
  EXPECT_EQ(open("'objects': {'Lamp': {'light': 'point'}}").node("Lamp").light().type(), LightType::kPoint);
}

TEST_F(LookTest, IsInTheFilesUnitsUnderAFixUp) {
  options.fixUp.scale = 0.5F;
  const Light lamp = open("'objects': {'New': {'added': true, 'light': 'point', 'position': [2, 4, 6], 'range': 6}}")
                         .node("New")
                         .light();
  EXPECT_EQ(lamp.worldPosition(), (Vec3{1, 2, 3}));
  EXPECT_EQ(lamp.range(), 3);
}

TEST_F(LookTest, CanBeLeftOutAndIsNotAskedOfACallbackUnlessWanted) {
  const std::filesystem::path path = write(lookWith("'objects': {'Lamp': {'deleted': true}}"));
  const ReadCallback read = [&](const std::filesystem::path& wanted) {
    const std::string bytes = folder.read(wanted.filename().string());
    return std::vector<std::uint8_t>(bytes.begin(), bytes.end());
  };
  EXPECT_EQ(scene.load(path, {.look = false}).place().lights().size(), 3U);
  EXPECT_EQ(scene.load(path, {.read = read}).place().lights().size(), 3U);
  EXPECT_EQ(scene.load(path, {.read = read, .look = true}).place().lights().size(), 2U);
  EXPECT_EQ(scene.add(loadAsset(path)).place().lights().size(), 2U);
}

TEST_F(LookTest, SettingsLieOverThoseOfTheFileAndTheHost) {
  file.set("/extras/sconce_settings", "{'bloom': 0.5, 'vignette': 0.5}");
  open("'settings': {'bloom': 0.25, 'sky': false, 'lift': [0, 0.5, 0], 'tonemap': 'aces', 'lut': 'a.cube'}");
  EXPECT_EQ(model.settings({.shadows = false}), (Settings{.shadows = false,
                                                          .sky = false,
                                                          .bloom = 0.25F,
                                                          .vignette = 0.5F,
                                                          .toneMapper = ToneMapper::kAces,
                                                          .lift = {0, 0.5F, 0},
                                                          .lut = folder.path() / "a.cube"}));
}

TEST_F(LookTest, KeepsToTheLimitsOfAMod) {
  options.confineTo = folder.path();
  for (const char* parts : {"'settings': {'environment': '../a.hdr'}", "'objects': {'Lamp': {'pattern': '../a.png'}}"})
    EXPECT_THAT(refusalOf([&] { open(parts); }), HasSubstr("lies outside"));
  options.limits.lights = 3;
  EXPECT_THAT(refusalOf([&] { open("'objects': {'New': {'added': true, 'light': 'point'}}"); }), HasSubstr("lights"));
}

TEST_F(LookTest, ItsImagesAndTheModelsShareOneLimit) {
  file.embedImage(encodePng({1, 1}, 0, 8, "a"));
  const std::string parts = "'objects': {'Lamp': {'pattern': 'slats.png'}}";
  options.limits.imageBytes = 12;
  EXPECT_TRUE(open(parts).node("Lamp").light().pattern().valid());
  options.limits.imageBytes = 11;
  EXPECT_FALSE(open(parts).node("Lamp").light().pattern().valid());
  EXPECT_THAT(logged, testing::Contains(HasSubstr("'slats.png' is left out: the size of the decoded images")));
}

TEST_F(LookTest, AMalformedOneNamesItsLineAndChangesNothing) {
  open("'objects': {'Lamp': {'intensity': 7}}");
  for (const auto& [wrong, cause] : {std::pair("'intensity': 1,", "line 4: '}' does not belong"),
                                     {"'intensity': -1", "line 3: objects.Lamp.intensity: it must be from 0"},
                                     {"'intensity': '1'", "line 3: objects.Lamp.intensity: must be a number"},
                                     {"'color': [1, 1]", "line 3: objects.Lamp.color: it must have 3"},
                                     {"'intensty': 1", "line 3: objects.Lamp.intensty: there is no such property"},
                                     {"'light': 'torch'", "line 3: objects.Lamp.light: 'torch' is none of"},
                                     {"'range': 1,\n'range': 2", "line 4: 'range' is given twice"},
                                     {"'range': NaN", "line 3: 'NaN'"},
                                     {"'range': null", "line 3: 'null'"},
                                     {"'range': 1e999", "line 3: "},
                                     {"'name': '\xE9'", "line 3: "},
                                     {"<<<<<<< HEAD", "line 3: "},
                                     {"}}, 'settings': {'bloom': 2, 'x': {", "line 3: settings.bloom: "}}) {
    const std::string text = doubleQuoted("{'format': 1,\n'objects': {'Lamp': {\n" + std::string(wrong) + "\n}}}");
    EXPECT_THAT(refusalOf([&] { model.setLook(text); }), HasSubstr(std::string("level.sconce.json: ") + cause));
    EXPECT_THAT(refusalOf([&] { scene.load(write(text)); }), HasSubstr(std::string("level.sconce.json: ") + cause));
    EXPECT_EQ(scene.findLight("Lamp").intensity(), 7);
  }
  EXPECT_THAT(refusalOf([&] { model.setLook("{\n\"format\": 2}"); }),
              HasSubstr("line 2: format: this version of Sconce reads format 1"));
  EXPECT_THAT(refusalOf([&] { model.setLook("{}"); }), HasSubstr("'format' is missing"));
}

TEST_F(LookTest, Format1OpensWhole) {
  std::filesystem::copy(SCONCE_SOURCE_DIR "/tests/saved/level.sconce.json", folder.path());
  const Placement level = open("");
  EXPECT_THAT(logged, testing::IsEmpty());
  EXPECT_EQ(level.node("Lamp").light().color(), (Color{0, 1, 0}));
  EXPECT_EQ(level.node("Light 1").light().desc().size, (Vec2{0.5F, 0.25F}));
  EXPECT_EQ(level.lights().size(), 3U);
  EXPECT_EQ(scene.decals().at(0).material().surface().alphaMode, AlphaMode::kBlend);
  EXPECT_EQ(model.settings().bloom, 0.125F);
}

TEST_F(LookTest, MarksSayHowAMeshShows) {
  const Placement level = open("");
  const Instance wall = level.instances().at(0);
  const auto mark = [&](const std::string& marks) { model.setLook(lookWith("'objects': {'Wall': {" + marks + "}}")); };
  mark("'no_shadow': 1");
  EXPECT_FALSE(wall.castsShadow());
  EXPECT_THAT(wall.node().extras(), HasSubstr(R"("own":3)"));
  mark("'shadow_only': true");
  EXPECT_TRUE(wall.castsShadow() && wall.layers() == 0);
  mark("'solid': false, 'collision_only': true");
  EXPECT_FALSE(wall.node().visible());
  EXPECT_EQ(readLevel(level).solids.size(), 1U);
  mark("'solid': false, 'hidden': true");
  EXPECT_TRUE(!wall.node().visible() && readLevel(level).solids.empty());
  mark("'deleted': true");
  EXPECT_TRUE(!wall.visible() && readLevel(level).solids.empty());
  EXPECT_EQ(scene.query(Sphere{{}, 1}).lights.size(), 3U);
  mark("'decal': true");
  EXPECT_TRUE(!wall.visible() && scene.decals().at(0).material() == wall.material());
}

TEST_F(LookTest, PatternsAndKhrNodeVisibilityHide) {
  file.set("/nodes/1/extensions/KHR_node_visibility", "{'visible': false}")
      .set("/extensionsRequired", "['KHR_node_visibility']");
  options.hide = {"m?S*", "UCX_*"};
  const std::vector<Node> nodes = open("").nodes();
  for (std::size_t i = 0; i < nodes.size(); ++i) EXPECT_EQ(nodes[i].visible(), i != 1 && i != 4) << i;
  EXPECT_THAT(logged, ElementsAre(HasSubstr("nothing to hide that matches 'UCX_*'")));
}

TEST_F(LookTest, TheExtrasOfALightsFileCountInAnyLevel) {
  file.set("/nodes/1/extras", "{'flicker': {'depth': 0.25, 'seed': 7}, 'source_radius': 0.125, 'casts_shadow': 0}");
  file.set("/nodes/2/extras", "{'flicker': 'much', 'source_radius': -1, 'casts_shadow': 'no'}");
  const std::vector<Light> lights = open("").lights();
  EXPECT_EQ(lights[0].flicker(), (Flicker{0.25F, 8, 7}));
  EXPECT_TRUE(lights[0].desc().sourceRadius == 0.125F && !lights[0].castsShadow());
  EXPECT_TRUE(lights[1].flicker() == Flicker() && lights[1].desc().sourceRadius == 0 && lights[1].castsShadow());
}

/// All that a look can change, as text.
std::string describe(const Scene& scene, const Model& model, const Placement& level) {
  std::ostringstream text;
  for (const Node& node : level.nodes()) {
    text << node.lookName() << node.name() << node.visible() << node.worldPosition().x << node.children().size();
    if (const Light light = node.light(); light.valid())
      text << static_cast<int>(light.type()) << light.intensity() << light.flicker().depth << light.pattern().valid()
           << light.castsShadow();
    for (const Instance& instance : node.instances())
      text << instance.visible() << instance.layers() << instance.castsShadow() << instance.material().lookName();
    text << '\n';
  }
  for (const Material& material : model.materials())
    text << material.surface().roughness << material.texture(TextureSlot::kBaseColor).valid();
  text << scene.fogVolumes().size() << scene.emitters().size() << scene.decals().size() << scene.counts().nodes
       << scene.counts().materials;
  return text.str();
}

TEST_F(LookTest, ChangingItGivesWhatLoadingItWould) {
  constexpr std::array kProperties{
      "'deleted': true",     "'hidden': true",         "'light': 'point'",  "'shape': 'disc'",       "'intensity': 3",
      "'flicker': 0.5",      "'pattern': 'slats.png'", "'no_shadow': true", "'shadow_only': true",   "'fog': false",
      "'particles': 'dust'", "'decal': 'New'",         "'material': 'New'", "'position': [7, 0, 0]", "'name': 'Other'"};
  std::mt19937 random(1);
  const Placement level = open("");
  for (int round = 0; round < 150; ++round) {
    std::string objects = "'Gone': {}";
    for (const std::string name : {"Wall", "Lamp", "#1", "Mist", "New"}) {
      if (random() % 3 == 0) continue;
      objects += ", '" + name + "': {'added': " + (name == "New" ? "true" : "false");
      for (const std::string property : kProperties) objects += random() % 5 == 0 ? ", " + property : "";
      objects += "}";
    }
    constexpr std::array kMaterials{"", "'New': {'added': true}", "'Brick': {'deleted': true}",
                                    "'Brick': {'texture': 'slats.png'}, 'New': {'added': true, 'roughness': 0}"};
    const std::string text =
        lookWith("'objects': {" + objects + "}, 'materials': {" + kMaterials.at(random() % kMaterials.size()) + "}");
    model.setLook(text);
    Scene fresh;
    const Model loaded = fresh.load(write(text), options);
    ASSERT_EQ(describe(scene, model, level), describe(fresh, loaded, loaded.place())) << text;
  }
}

TEST_F(CApi, LooksAreThoseOfCpp) {
  const TempFolder folder;
  const std::string text = lookWith("'objects': {'Fill': {'added': true, 'light': 'point'}}");
  folder.write("a.sconce.json", text);
  const auto path =
      folder.write("a.glb", GltfFile().set("/nodes/0/name", "'UCX_a'").set("/asset/generator", "'Hand'").glb());
  const sconce_handle model = get(sconce_model_load, path.string().c_str(), nullptr),
                      level = get(sconce_model_place, model, nullptr);
  EXPECT_EQ(get<const char*>(sconce_model_get_look, model), text);
  EXPECT_STREQ(get<const char*>(sconce_model_get_generator, model), "Hand");
  EXPECT_STREQ(get<const char*>(sconce_get_look_name, get(sconce_placement_node, level, "Fill")), "Fill");
  ASSERT_OK(sconce_model_set_look(scene, model, nullptr, nullptr, nullptr));
  EXPECT_EQ(fromC(scene).counts().lights, 0U);
  EXPECT_EQ(sconce_model_set_look(scene, model, "{", nullptr, nullptr), SCONCE_BAD_FILE);

  sconce_source source;
  SCONCE_DEFAULTS(source, &source);
  const char* pattern = "ucx*";
  source.look = 0;
  source.hide = &pattern;
  source.hide_count = 1;
  const Placement plain =
      fromC<Model>(scene, get(sconce_model_load_from, path.string().c_str(), nullptr, &source)).place();
  EXPECT_TRUE(plain.lights().empty() && !plain.node("UCX_a").visible());
}

}  // namespace
}  // namespace sconce::test
