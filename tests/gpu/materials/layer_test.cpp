// Clearcoat, sheen, specular, anisotropy, iridescence and diffuse transmission against their formulas.

#include <algorithm>
#include <functional>

#include "gpu/glass/effect_test.hpp"
#include "gpu/support/ray_tracing.hpp"
#include "render/view_state.hpp"

namespace sconce::test {
namespace {

constexpr Surface kEverything{.baseColor = {0.5F, 0.2F, 0.1F},
                              .metallic = 0.2F,
                              .roughness = 0.4F,
                              .doubleSided = true,
                              .ior = 2,
                              .specularColor = {3, 2, 1},
                              .clearcoat = 1,
                              .clearcoatRoughness = 0.6F,
                              .sheenColor = {0.9F, 0.7F, 1},
                              .sheenRoughness = 1,
                              .anisotropy = 0.9F,
                              .anisotropyRotation = 0.5F,
                              .diffuseTransmission = 0.6F,
                              .diffuseTransmissionColor = {1, 0.8F, 0.6F}};

/// A wall that fills the picture, with a lamp on either side.
class Layers : public Effects {
 protected:
  struct Truth {
    Surface surface;
    SurfaceAxes axes{{0, 0, 1}, {1, 0, 0}};
  };

  Layers() {
    size = {32, 24};
    addPointLight({0.6F, 0.4F, 1}, 10, 20);
    addPointLight({-0.5F, -0.3F, -1.5F}, 10, 20);
    look({0, -1, 2}, {});
  }

  /// `truthAt` is given a point of the wall.
  HdrImage byFormula(const std::function<Truth(glm::vec3)>& truthAt) {
    HdrImage image{size};
    for (int i = 0; i < size.width * size.height; ++i) {
      const Ray ray = rayThrough({i % size.width, i / size.width});
      const glm::vec3 toEye = -glm::normalize(toGlm(ray.direction)),
                      point = toGlm(ray.origin) - toEye * (ray.origin.z / toEye.z);
      const auto [surface, axes] = truthAt(point);
      glm::vec3 sum(0);
      for (const Light& light : scene.lights()) {
        const glm::vec3 toLight = towardsLight(light.desc(), point);
        const bool hidden = toLight.z * toEye.z < 0 && surface.diffuseTransmission == 0;
        if (!hidden) sum += illuminance(light.desc(), point) * evaluateBrdf(surface, axes, toLight, toEye);
      }
      image.rgb.insert(image.rgb.end(), {sum.r, sum.g, sum.b});
    }
    return image;
  }

  /// By each rasteriser, and as a blended surface.
  void expectOnEachPath(const HdrImage& truth) {
    for (const char* path : {"raster=compute", "instancing=off", "raster=hardware"}) {
      configure(path);
      EXPECT_TRUE(samePicture(draw(), truth)) << path;
    }
    Surface surface = material.surface();
    surface.alphaMode = AlphaMode::kBlend;
    material.setSurface(surface);
    EXPECT_TRUE(samePicture(draw(), truth)) << "blended";
    surface.alphaMode = AlphaMode::kOpaque;
    material.setSurface(surface);
  }

  /// The wall's left half gets the first texel and its right half the second.
  void setHalves(TextureSlot slot, std::vector<std::uint8_t> texels) {
    material.setTexture(slot, addTexture({{2, 1}, std::move(texels)}),
                        {.magnify = Filter::kNearest, .minify = Filter::kNearest});
  }

  Instance wall = addQuad({}, {8, 0, 0}, {0, 8, 0}, kEverything);
  Material material = wall.material();
};

TEST_F(Layers, EachFollowsItsFormula) {
  const Color red{0.5F, 0.1F, 0.1F};
  int number = 0;
  for (const Surface& surface :
       {Surface{.baseColor = red, .clearcoat = 0.8F, .clearcoatRoughness = 0.3F},
        Surface{.baseColor = red, .sheenColor = {0.2F, 0.5F, 1}, .sheenRoughness = 0.6F},
        Surface{.metallic = 1, .roughness = 0.3F, .anisotropy = 0.7F},
        Surface{.metallic = 1, .roughness = 0.3F, .anisotropy = 1, .anisotropyRotation = 1},
        Surface{.baseColor = red, .diffuseTransmission = 0.7F, .diffuseTransmissionColor = {0.2F, 1, 0.4F}},
        kEverything}) {
    material.setSurface(surface);
    EXPECT_TRUE(samePicture(draw(), byFormula([&](glm::vec3) { return Truth{surface}; }))) << number++;
  }
}

TEST_F(Layers, TheGrainFollowsTangentsWithOrWithoutCoordinates) {
  const Surface brushed{.metallic = 1, .roughness = 0.3F, .anisotropy = 0.8F, .anisotropyRotation = 0.4F};
  wall.remove();
  MeshDesc mesh = quadMesh({}, {8, 0, 0}, {0, 8, 0});
  mesh.uv0 = {};
  const Instance plain = add(mesh, brushed);
  EXPECT_TRUE(samePicture(draw(), byFormula([&](glm::vec3) { return Truth{brushed, {{0, 0, 1}}}; })));
  plain.remove();

  // The rotation is towards the bitangent, which a mirror turns round.
  mesh.tangents.assign(4, {0.6F, 0.8F, 0, 1});
  add(mesh, brushed, {.scale = {-1, 1, 1}});
  Truth mirrored{brushed, {{0, 0, 1}, {-0.6F, 0.8F, 0}}};
  mirrored.surface.anisotropyRotation = -0.4F;
  EXPECT_TRUE(samePicture(draw(), byFormula([&](glm::vec3) { return mirrored; })));
}

TEST_F(Layers, AFilmHasTheColoursOfItsSpectrum) {
  size = {8, 6};
  // Denser and thinner than the base, on a dielectric and on metals.
  for (Surface surface :
       {Surface{.baseColor = {0, 0, 0}, .iridescenceIor = 1.8F}, Surface{.baseColor = {0, 0, 0}, .ior = 2},
        Surface{.baseColor = {0.9F, 0.5F, 0.2F}, .metallic = 1}}) {
    for (const float thickness : {120.F, 250.F, 400.F}) {
      surface.iridescence = 0;
      surface.iridescenceThicknessMax = thickness;
      const HdrImage bare = byFormula([&](glm::vec3) { return Truth{surface}; });
      surface.iridescence = 0.9F;
      material.setSurface(surface);
      const HdrImage truth = byFormula([&](glm::vec3) { return Truth{surface}; });
      // The shader has Gaussians for the eye's curves, so it is judged by how much the film changes.
      EXPECT_LT(relativeError(draw(), truth), 0.12 * relativeError(bare, truth))
          << surface.iridescenceIor << ", " << thickness;
    }
  }
}

TEST_F(Layers, EveryMapCountsForEachPixel) {
  // No two channels are alike, and each map has them in an order of its own.
  const std::array<std::uint8_t, 8> bytes{255, 51, 153, 204, 102, 230, 26, 128};
  const auto texel = [&](TextureSlot slot, bool right) {
    glm::vec4 value;
    for (int i = 0; i < 4; ++i) value[i] = bytes[(static_cast<int>(slot) + 4 * right + i) % 8] / 255.F;
    return value;
  };
  const auto tint = [&](Color& color, TextureSlot slot, bool right) {
    const glm::vec3 linear = glm::pow((glm::vec3(texel(slot, right)) + 0.055F) / 1.055F, glm::vec3(2.4F));
    color = {color.r * linear.r, color.g * linear.g, color.b * linear.b};
  };
  using enum TextureSlot;
  for (const TextureSlot slot : {kSpecular, kSpecularColor, kClearcoat, kClearcoatRoughness, kSheenColor,
                                 kSheenRoughness, kAnisotropy, kDiffuseTransmission, kDiffuseTransmissionColor}) {
    std::vector<std::uint8_t> texels(8);
    std::rotate_copy(bytes.begin(), bytes.begin() + static_cast<int>(slot) % 8, bytes.end(), texels.begin());
    setHalves(slot, texels);
  }
  const HdrImage truth = byFormula([&](glm::vec3 point) {
    const bool right = point.x > 0;
    Surface s = kEverything;
    s.specular *= texel(kSpecular, right).a;
    tint(s.specularColor, kSpecularColor, right);
    s.clearcoat *= texel(kClearcoat, right).r;
    s.clearcoatRoughness *= texel(kClearcoatRoughness, right).g;
    tint(s.sheenColor, kSheenColor, right);
    s.sheenRoughness *= texel(kSheenRoughness, right).a;
    const glm::vec4 grain = texel(kAnisotropy, right);
    s.anisotropy *= grain.b;
    s.anisotropyRotation += std::atan2(grain.g - 0.5F, grain.r - 0.5F);
    s.diffuseTransmission *= texel(kDiffuseTransmission, right).a;
    tint(s.diffuseTransmissionColor, kDiffuseTransmissionColor, right);
    return Truth{s};
  });
  expectOnEachPath(truth);

  // Its holes show the wall's layers and not its own.
  const Instance veil =
      addQuad({0, 0, 0.2F}, {8, 0, 0}, {0, 8, 0}, {.alpha = 0, .alphaMode = AlphaMode::kMask, .anisotropy = 1});
  veil.setCastsShadow(false);
  const Effect effect = load("void changeSurface(inout Surface surface) {}");
  wall.setEffect(effect);
  veil.setEffect(effect);
  EXPECT_TRUE(samePicture(draw(), truth)) << "under an effect";
}

TEST_F(Layers, AFilmsMapsEqualItsNumbers) {
  Surface surface{.baseColor = {0.4F, 0.4F, 0.4F},
                  .metallic = 1,
                  .iridescence = 1,
                  .iridescenceThicknessMin = 200,
                  .iridescenceThicknessMax = 450};
  material.setSurface(surface);
  setHalves(TextureSlot::kIridescence, {255, 0, 0, 0, 153, 255, 255, 255});
  setHalves(TextureSlot::kIridescenceThickness, {0, 51, 0, 0, 255, 204, 255, 255});
  const HdrImage mapped = draw();
  material.clearTexture(TextureSlot::kIridescence);
  material.clearTexture(TextureSlot::kIridescenceThickness);
  for (const auto& [x, share, thickness] : {std::tuple{-0.4F, 1.F, 250.F}, {0.4F, 0.6F, 400.F}}) {
    surface.iridescence = share;
    surface.iridescenceThicknessMax = thickness;
    material.setSurface(surface);
    EXPECT_TRUE(sameColor(radianceAt(mapped, {x, 0, 0}), radianceAt(draw(), {x, 0, 0})));
  }
}

TEST_F(Layers, TheCoatAndTheBaseEachHaveTheirOwnNormal) {
  const Surface surface{.baseColor = {0.02F, 0.02F, 0.05F},
                        .doubleSided = true,
                        .clearcoat = 1,
                        .clearcoatRoughness = 0.4F,
                        .clearcoatNormalScale = 0.5F};
  material.setSurface(surface);
  const auto leaning = [](int red, int green, int blue, float scale) {
    return glm::normalize((glm::vec3(red, green, blue) / 127.5F - 1.F) * glm::vec3(scale, scale, 1));
  };
  // On the right the base leans so far that the lamp lights the coat alone.
  setHalves(TextureSlot::kNormal, {170, 128, 248, 255, 250, 128, 163, 255});
  for (const bool coatMapped : {false, true}) {
    if (coatMapped) setHalves(TextureSlot::kClearcoatNormal, {128, 190, 239, 255, 60, 100, 232, 255});
    for (const float side : {1.F, -1.F}) {
      SCOPED_TRACE(testing::Message() << coatMapped << ", " << side);
      look({0, -1, 2 * side}, {});
      expectOnEachPath(byFormula([&](glm::vec3 point) {
        const glm::vec3 base = point.x < 0 ? leaning(170, 128, 248, 1) : leaning(250, 128, 163, 1);
        const glm::vec3 coat = point.x < 0 ? leaning(128, 190, 239, 0.5F) : leaning(60, 100, 232, 0.5F);
        return Truth{surface, {side * base, {}, side * (coatMapped ? coat : glm::vec3(0, 0, 1))}};
      }));
    }
  }
}

TEST_F(Layers, WhiteOnesVanishInEvenLight) {
  for (const Light& light : scene.lights()) light.setIntensity(0);
  configure("ambient=1");
  for (const Surface& surface : {Surface{.diffuseTransmission = 0.6F}, Surface{.metallic = 1, .anisotropy = 1},
                                 Surface{.clearcoat = 1, .sheenColor = {1, 1, 1}, .sheenRoughness = 0.5F}}) {
    material.setSurface(surface);
    EXPECT_TRUE(sameColor(radianceAt(draw(), {0.3F, 0.3F, 0}), glm::vec3(1), 0.02F));
  }
}

TEST_F(Layers, ExtremesStayFinite) {
  constexpr float kHuge = std::numeric_limits<float>::max();
  setHalves(TextureSlot::kAnisotropy, {128, 128, 255, 255, 0, 0, 0, 0});
  setHalves(TextureSlot::kClearcoatNormal, {128, 128, 128, 255, 0, 0, 0, 0});
  for (const auto& [ior, thickness] : {std::pair{1.F, 0.F}, {1.F, kHuge}, {kHuge, kHuge}}) {
    material.setSurface({.roughness = 0,
                         .ior = 0,
                         .clearcoat = 1,
                         .clearcoatNormalScale = thickness,
                         .anisotropy = 1,
                         .iridescence = 1,
                         .iridescenceIor = ior,
                         .iridescenceThicknessMax = thickness,
                         .diffuseTransmission = 1});
    EXPECT_TRUE(allFinite(draw())) << ior << ", " << thickness;
  }
}

TEST_F(Layers, TakeMemoryOnlyWhileTheyVary) {
  const auto layerPixels = [&](const Surface& surface) {
    material.setSurface(surface);
    draw();
    const gpu::ImageDesc& desc = render::RendererAccess::state(view()).frame->gbuffer().layers.desc();
    return desc.width * desc.height;
  };
  EXPECT_EQ(layerPixels(kEverything), 32U * 24U);
  EXPECT_EQ(layerPixels({.clearcoat = 1, .iridescence = 1, .diffuseTransmission = 1}), 1U);
}

}  // namespace
}  // namespace sconce::test
