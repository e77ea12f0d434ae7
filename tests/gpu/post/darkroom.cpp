#include "gpu/post/darkroom.hpp"

#include "render/common/radiance_image.hpp"
#include "render/passes/post/post_chain.hpp"

namespace sconce::test {
namespace {

struct Gpu {
  gpu::Device device{checkedContextOptions()};
  gpu::Commands commands{device};
  render::Pipelines pipelines{device};
};

std::unique_ptr<Gpu> sharedGpu;

}  // namespace

struct Darkroom::Chain {
  Chain(gpu::Device& device, glm::uvec2 extent)
      : size(extent),
        post(device, size),
        exposure(device),
        floats(device, render::floatRadianceDesc(size), "floats"),
        radiance(device, render::radianceDesc(size), "radiance"),
        constants(device, sizeof(render::FrameData), "constants"),
        counters(device, sizeof(render::Counters), "counters", gpu::MemoryUse::kReadback),
        pixels(device, VkDeviceSize{4} * size.x * size.y, "a picture", gpu::MemoryUse::kReadback) {}

  glm::uvec2 size;
  render::PostChain post;
  render::Exposure exposure;
  gpu::Image floats, radiance;
  gpu::Buffer constants, counters, pixels;
};

Darkroom::Darkroom() {
  if (!sharedGpu) sharedGpu = std::make_unique<Gpu>();
}
Darkroom::~Darkroom() = default;
void Darkroom::TearDownTestSuite() { sharedGpu.reset(); }

Image Darkroom::develop(const HdrImage& radiance, const std::string& changes, float seconds) {
  auto& [device, commands, pipelines] = *sharedGpu;
  const Settings settings = plainSettings("exposure=-0.2630344 bloom=0 tonemap=none dither=off " + changes);
  const glm::uvec2 size(radiance.size.width, radiance.size.height);
  const bool historyValid = chain_ && chain_->size == size;
  if (!historyValid) chain_ = std::make_unique<Chain>(device, size);
  render::ColorTable colorTable(device, settings.lut);

  commands.begin();
  const std::size_t count = radiance.rgb.size() / 3;
  const gpu::Staged staged = commands.stage(count * sizeof(glm::vec4));
  std::memset(staged.data, 0, staged.size);
  for (std::size_t i = 0; i < count; ++i)
    std::memcpy(staged.data + i * sizeof(glm::vec4), &radiance.rgb[3 * i], sizeof(glm::vec3));
  commands.upload(staged, chain_->floats);
  render::packRadiance(commands, pipelines, chain_->floats, chain_->radiance);
  const render::FrameData data{
      .size = size, .tiles = (size + render::kTileSize - 1U) / render::kTileSize, .pictureSize = size};
  commands.copy(commands.stage(std::span(&data, 1)), chain_->constants);
  Statistics statistics;
  const render::FrameContext frame{commands,         pipelines,  settings, data, chain_->constants,
                                   chain_->counters, statistics, {},       0,    historyValid,
                                   seconds};
  render::Exposure& exposure = chain_->exposure;
  exposure.meter(frame, chain_->radiance, false);
  chain_->post.finish(frame, chain_->post.resolve(frame, chain_->radiance, exposure, {}), exposure, colorTable);
  commands.copy(chain_->post.picture(), chain_->pixels);
  device.wait(commands.submit());

  render::Counters counters;
  std::memcpy(&counters, chain_->counters.mapped(), sizeof(counters));
  meteredLuminance = counters.meteredLuminance;
  exposureEv100 = counters.exposureEv100;
  const auto* bytes = reinterpret_cast<const uint8_t*>(chain_->pixels.mapped());
  return {radiance.size, {bytes, bytes + 4 * count}};
}

glm::vec3 Darkroom::develop(glm::vec3 nits, const std::string& changes, float seconds) {
  return glm::vec3(at(develop(HdrImage{{1, 1}, {nits.r, nits.g, nits.b}}, changes, seconds), {0, 0})) / 255.F;
}

std::string Darkroom::table(const std::string& text) {
  return "lut=" + folder_.write(std::to_string(++tables_) + ".cube", text).string();
}

glm::vec3 encodeSrgb(glm::vec3 linear) {
  linear = glm::clamp(linear, 0.F, 1.F);
  return glm::mix(1.055F * glm::pow(linear, glm::vec3(1 / 2.4F)) - 0.055F, 12.92F * linear,
                  glm::lessThan(linear, glm::vec3(0.0031308F)));
}

glm::vec3 decodeSrgb(glm::vec3 encoded) {
  return glm::mix(glm::pow((encoded + 0.055F) / 1.055F, glm::vec3(2.4F)), encoded / 12.92F,
                  glm::lessThan(encoded, glm::vec3(0.04045F)));
}

testing::AssertionResult withinAStep(glm::vec3 actual, glm::vec3 expected) {
  actual *= 255;
  expected = glm::clamp(expected, 0.F, 1.F) * 255.F;
  return testing::AssertionResult(glm::all(glm::lessThanEqual(glm::abs(actual - expected), glm::vec3(1))))
         << actual.r << " " << actual.g << " " << actual.b << " against " << expected.r << " " << expected.g << " "
         << expected.b;
}

}  // namespace sconce::test
