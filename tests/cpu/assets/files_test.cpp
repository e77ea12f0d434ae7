// Paths, encodings and locales, in loading; and saving.

#include <gmock/gmock.h>
#include <tinyexr.h>

#include <clocale>
#include <csignal>

#if !defined(_WIN32)
#include <sys/resource.h>
#include <sys/stat.h>
#endif

#include "assets/decode_image.hpp"
#include "assets/json_text.hpp"
#include "assets/texture_source.hpp"
#include "support/gltf_file.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

#if defined(_WIN32)
constexpr bool kOnWindows = true;
#else
constexpr bool kOnWindows = false;
#endif
/// Windows itself ignores case, and takes a backslash for a slash.
constexpr std::size_t kWarnsElsewhere = kOnWindows ? 0 : 1;

class GltfPaths : public testing::Test {
 protected:
  void writeGrey(const std::string& name, char grey) { folder_.write(name, encodePng({1, 1}, 0, 8, {grey})); }

  ModelData loadWithImage(const std::string& uri, const LoadOptions& options = {}) {
    return loadQuietly(folder_.write("level/model.GLTF", GltfFile().setImage("{'uri': '" + uri + "'}").gltf()),
                       options);
  }

  void expectFound(const std::string& uri, char grey, std::size_t warnings) {
    const ModelData model = loadWithImage(uri);
    EXPECT_THAT(model.images.at(0).image->image().rgba, ElementsAre(grey, grey, grey, 255)) << uri;
    EXPECT_EQ(model.warnings.size(), warnings) << uri;
  }

  TempFolder folder_;
};

TEST_F(GltfPaths, UrisAsPeopleSaveThem) {
  writeGrey("level/a b.png", 1);
  writeGrey("level/tex/c.png", 2);
  writeGrey("level/wall.png", 3);
  writeGrey("level/tür❤.png", 4);
  writeGrey("shared/d.png", 5);
  expectFound("a%20b.png", 1, 0);
  expectFound("a b.png", 1, 0);
  expectFound(R"(tex\\c.png)", 2, kWarnsElsewhere);
  expectFound("tex%5Cc.png", 2, kWarnsElsewhere);
  expectFound(R"(TEX\\C.png)", 2, kWarnsElsewhere);
  expectFound("WALL.PNG", 3, kWarnsElsewhere);
  expectFound("t%C3%BCr❤.png", 4, 0);
  expectFound("../shared/d.png", 5, 0);
  writeGrey("level/WALL.PNG", 6);
  expectFound("WALL.PNG", 6, 0);

  const ModelData model = loadWithImage("gone.png");
  EXPECT_THAT(model.warnings, ElementsAre(AllOf(HasSubstr("gone.png"), HasSubstr("placeholder"))));
  EXPECT_EQ(model.images.at(0).name, "placeholder");
}

TEST_F(GltfPaths, NamesMatchAsOnWindowsAndMacOsBeyondAscii) {
  writeGrey("level/Tür/Стена.png", 1);
  writeGrey("level/z\u030Cluta\u0301.png", 2);
  writeGrey("level/ガ한.png", 3);
  expectFound("TÜR/стена.png", 1, kWarnsElsewhere);
  expectFound("Tu%CC%88r/Стена.png", 1, 1);
  expectFound("T%FCr/Стена.png", 1, 1);
  expectFound("ŽLUTÁ.png", 2, 1);
  expectFound("カ\u3099\u1112\u1161\u11AB.png", 3, 1);
  EXPECT_EQ(loadWithImage("zluta.png").images.at(0).name, "placeholder");
}

TEST_F(GltfPaths, AConfinedLoadStaysInItsFolder) {
  writeGrey("level/inside.png", 1);
  writeGrey("level2/outside.png", 2);
  std::vector<std::string> outside{"../level2/outside.png", R"(..\\level2\\outside.png)"};
  // On Windows it takes a privilege to make a link.
  if (!kOnWindows) {
    fs::create_symlink("../level2/outside.png", folder_.path() / "level/link.png");
    outside.insert(outside.end(), {"link.png", "LINK.png"});
  }
  const LoadOptions confined{.confineTo = folder_.path() / "level/"};
  EXPECT_THAT(loadWithImage("inside.png", confined).warnings, IsEmpty());
  for (const std::string& uri : outside) {
    EXPECT_THAT(refusalOf([&] { loadWithImage(uri, confined); }), HasSubstr("lies outside")) << uri;
  }
  EXPECT_THAT(refusalOf([&] { loadWithImage("inside.png", {.confineTo = folder_.path() / "level2"}); }),
              HasSubstr("lies outside"));
}

TEST_F(GltfPaths, OnlyRegularFilesAreRead) {
#if defined(_WIN32)
  EXPECT_THAT(loadWithImage("NUL").warnings, ElementsAre(HasSubstr("placeholder")));
  EXPECT_THAT(refusalOf([&] { loadQuietly(folder_.path() / "NUL"); }), HasSubstr("NUL: is not a regular file"));
#else
  const fs::path pipe = folder_.path() / "pipe.png";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  EXPECT_THAT(loadWithImage("../pipe.png").warnings, ElementsAre(HasSubstr("placeholder")));
  EXPECT_THAT(refusalOf([&] { loadQuietly(pipe); }), HasSubstr("pipe.png: is not a regular file"));
#endif
  EXPECT_THAT(refusalOf([&] { loadQuietly(folder_.path()); }), HasSubstr("is a folder"));
  EXPECT_THAT(refusalOf([&] { loadQuietly(folder_.path() / "gone.glb"); }), HasSubstr("gone.glb: cannot be read"));
}

TEST(GltfReadCallback, SuppliesEveryFile) {
  const GltfFile file;
  std::vector<std::string> asked;
  const auto read = [&](const fs::path& path) {
    asked.push_back(path.string());
    const std::string bytes = path.extension() == ".bin" ? file.buffer() : file.gltf("../data/a%20b.bin");
    return Bytes(bytes.begin(), bytes.end());
  };
  EXPECT_EQ(firstGeometry(loadQuietly("pack/models/a.gltf", {.read = read})).drawnIndexCount, 3U);
  EXPECT_THAT(asked, ElementsAre("pack/models/a.gltf", "pack/data/a b.bin"));
}

void expectUntidyFilesLoad() {
  GltfFile file;
  file.set("/nodes/0/translation", "[0.5, 0, 0]");
  std::string windows = "\xEF\xBB\xBF";
  for (const char letter : file.gltf()) windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  for (const std::string& bytes : {windows, file.glb('\0', 3)}) {
    const ModelData model = load(bytes);
    EXPECT_EQ(model.nodes.at(0).transform.position.x, 0.5F);
    EXPECT_EQ(firstGeometry(model).bounds.max, glm::vec3(1, 1, 0));
  }
}

TEST(GltfText, AByteOrderMarkPaddingAndALocalesDecimalCommaAreHarmless) {
  expectUntidyFilesLoad();

#if defined(_WIN32)
  ASSERT_NE(std::setlocale(LC_NUMERIC, "German"), nullptr);
#else
  // A locale with nothing but German numbers builds at once; localedef warns of the rest.
  const TempFolder folder;
  folder.write("source", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  const std::string command = "cd '" + folder.path().string() + "' && localedef -c -i ./source ./de_DE 2>log";
  ASSERT_NE(std::system(command.c_str()), -1);
  ::setenv("LOCPATH", folder.path().c_str(), 1);
  const bool german = std::setlocale(LC_NUMERIC, "de_DE") != nullptr;
  ::unsetenv("LOCPATH");
  ASSERT_TRUE(german) << folder.read("log");
#endif
  expectUntidyFilesLoad();
  EXPECT_EQ(std::to_string(0.5), "0,500000");
  std::setlocale(LC_NUMERIC, "C");
}

TEST(GltfText, NamesThatAreNotUtf8AreReadAsLatin1) {
  EXPECT_EQ(load("{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"T\xFCr\"}]}").nodes.at(0).name, "Tür");
}

std::string withNode(const std::string& members) {
  return "{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [{" + members + "}]}";
}

TEST(GltfText, NumbersAndStringsAsJavaScriptAndPythonWriteThem) {
  const ModelData script =
      load(withNode(R"("name": "\ud83d\ude00\\ud83d \ud83d", "translation": [100000000000000000000, 0, 0],
                                            "extras": [18446744073709551615, "NaN"])"));
  EXPECT_EQ(script.nodes.at(0).name, "\U0001F600\\ud83d \uFFFD");
  EXPECT_EQ(script.nodes.at(0).transform.position.x, 1e20F);
  EXPECT_EQ(script.nodeDetails.at(0).extras, R"([18446744073709551615,"NaN"])");
  EXPECT_THAT(script.warnings, IsEmpty());

  const ModelData python = load(withNode("\"name\": \"a\tb\", \"extras\": [NaN, -Infinity]"));
  EXPECT_EQ(python.nodes.at(0).name, "a\tb");
  EXPECT_THAT(python.warnings, ElementsAre(HasSubstr("NaN and Infinity")));
  EXPECT_THAT(refusalOf([] { load(withNode(R"("scale": [1, NaN, 1])")); }), HasSubstr("nodes[0].scale[1]"));
}

TEST(GltfText, AMistakeInTheJsonIsFoundByLine) {
  for (const auto& each :
       std::vector<std::pair<std::string, std::string>>{{withNode("\"name\": \"a\",\n"), "line 3: '}'"},
                                                        {withNode(R"("scale": [1 1])"), "line 2: '1'"},
                                                        {withNode("\n\n// A door\n"), "line 4: '//'"},
                                                        {withNode(R"("visible": True)"), "line 2: 'True'"},
                                                        {withNode("\"name\": \"a,\n\"mesh\": 0"), "line 2: '\"a,"},
                                                        {withNode("") + "}", "line 2: '}'"},
                                                        {"{\"nodes\": [[], {},\n1", "line 2: it ends too soon"}}) {
    EXPECT_THAT(refusalOf([&] { load(each.first); }), HasSubstr(each.second));
  }
}

TEST(GltfText, DepthAndLongListsAreFoundWithoutParsing) {
  const std::string brackets(129, '[');
  EXPECT_NO_THROW(checkJsonShape(R"({"name": "\")" + brackets + "\"}"));
  EXPECT_THAT(refusalOf([&] { checkJsonShape(brackets); }), HasSubstr("depth is 129"));
  EXPECT_THAT(refusalOf([] { checkJsonShape("{\"nodes\": [" + std::string(4'000'000, ',')); }),
              HasSubstr("nodes: the list is over the limit"));
}

TEST(GltfAttributes, SpareOrMissingLastComponentsAreAllowed) {
  GltfFile file;
  file.setAttribute("NORMAL", {0, 0, 1, 0, 0, 1, 0, 0, 1}, 3).setAttribute("TANGENT", {0, 1, 0, 0, 1, 0, 0, 1, 0}, 3);
  const ModelData model = load(file.setAttribute("TEXCOORD_0", {2, 3, 9, 2, 3, 9, 2, 3, 9}, 3));
  EXPECT_THAT(firstGeometry(model).uv0, testing::Each(glm::vec2(2, 3)));
  EXPECT_EQ(firstGeometry(model).tangents.at(0), glm::vec4(0, 1, 0, 1));
}

const HdrImage kRadiance{{1, 2}, {0.5F, 2, 1e6F, 4, 5, 6}};

TEST(SaveImage, PngKeepsEveryByte) {
  const TempFolder folder;
  const Image image{{2, 1}, {1, 2, 3, 4, 250, 251, 252, 255}};
  saveImage(image, folder.path() / "a.PNG");
  const Image read = decodeImage(readFile(folder.path() / "a.PNG", 1000));
  EXPECT_EQ(read.size, image.size);
  EXPECT_EQ(read.rgba, image.rgba);
}

TEST(SaveImage, PfmHasTheBottomRowFirst) {
  const TempFolder folder;
  saveImage(kRadiance, folder.path() / "a.pfm");
  EXPECT_EQ(folder.read("a.pfm"), "PF\n1 2\n-1.0\n" + bytesOf<float>({4, 5, 6, 0.5F, 2, 1e6F}));
}

TEST(SaveImage, ExrHoldsMoreThanHalfFloatsCan) {
  const TempFolder folder;
  saveImage(kRadiance, folder.path() / "a.exr");
  float* rgba = nullptr;
  Size size;
  ASSERT_EQ(LoadEXR(&rgba, &size.width, &size.height, (folder.path() / "a.exr").string().c_str(), nullptr),
            TINYEXR_SUCCESS);
  EXPECT_EQ(size, kRadiance.size);
  EXPECT_THAT(std::vector(rgba, rgba + 8), ElementsAre(0.5F, 2, 1e6F, 1, 4, 5, 6, 1));
  std::free(rgba);
}

TEST(SaveImage, RefusesAWrongTypeSizeOrFolder) {
  const TempFolder folder;
  EXPECT_THROW(saveImage(kRadiance, folder.path() / "a.png"), Error);
  EXPECT_THROW(saveImage(Image{{1, 1}, {1, 2, 3, 4}}, folder.path() / "a.jpg"), Error);
  EXPECT_THROW(saveImage(Image{{2, 1}, {1, 2, 3, 4}}, folder.path() / "a.png"), Error);
  EXPECT_THROW(saveImage(Image{}, folder.path() / "a.png"), Error);
  EXPECT_THAT(refusalOf([&] { saveImage(kRadiance, folder.path() / "no/a.pfm"); }),
              HasSubstr("a.pfm: cannot be written"));
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(SaveImage, AWriteThatFailsHalfwayLeavesTheOldFile) {
  const TempFolder folder;
  const fs::path path = folder.write("a.pfm", "old");
#if defined(_WIN32)
  // A file that is open cannot be replaced.
  std::ifstream reader(path);
  const std::string message = refusalOf([&] { saveImage(kRadiance, path); });
  reader.close();
#else
  rlimit usual{};
  ::getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{16, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &tight);
  const std::string message = refusalOf([&] { saveImage(kRadiance, path); });
  ::setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
#endif

  EXPECT_THAT(message, HasSubstr("cannot be written"));
  EXPECT_EQ(folder.read("a.pfm"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace sconce::test
