#include "gpu/support/pictures.hpp"

#include <algorithm>
#include <numeric>

namespace sconce::test {
namespace {

/// From 0 to 255, through Reinhard's curve and sRGB's.
float displayed(float nits, float mean) {
  const float linear = nits / (nits + std::max(mean, 1e-9F) * (1 / 0.18F - 1));
  return 255 * (linear < 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F);
}

std::vector<Pixel> differences(const HdrImage& actual, const HdrImage& expected, float steps) {
  const float mean = meanOf(expected);
  const float *ours = actual.rgb.data(), *theirs = expected.rgb.data();
  std::vector<Pixel> pixels;
  for (int i = 0; i < expected.size.width * expected.size.height; ++i) {
    for (int c = 3 * i; c < 3 * i + 3; ++c) {
      if (ours[c] == theirs[c] || std::abs(displayed(ours[c], mean) - displayed(theirs[c], mean)) <= steps) continue;
      pixels.push_back({i % expected.size.width, i / expected.size.width});
      break;
    }
  }
  return pixels;
}

void keepForInspection(const HdrImage& actual, const HdrImage& expected) {
  const char* folder = std::getenv("SCONCE_TEST_PICTURES");
  if (folder == nullptr) return;
  const float mean = meanOf(expected);
  Image pair{{expected.size.width, 2 * expected.size.height}};
  for (const HdrImage* image : {&actual, &expected}) {
    for (std::size_t i = 0; i < image->rgb.size(); ++i) {
      pair.rgba.push_back(static_cast<std::uint8_t>(std::lround(displayed(image->rgb[i], mean))));
      if (i % 3 == 2) pair.rgba.push_back(255);
    }
  }
  const std::string name = testing::UnitTest::GetInstance()->current_test_info()->name();
  saveImage(pair, std::filesystem::path(folder) / (name + ".png"));
}

std::string colorText(glm::vec3 color) {
  return (testing::Message() << "(" << color.r << ", " << color.g << ", " << color.b << ")").GetString();
}

}  // namespace

glm::vec3 at(const HdrImage& image, Pixel pixel) {
  const float* rgb = &image.rgb.at(3 * (pixel.y * image.size.width + pixel.x));
  return {rgb[0], rgb[1], rgb[2]};
}

glm::ivec3 at(const Image& image, Pixel pixel) {
  const std::uint8_t* rgb = &image.rgba.at(4 * (pixel.y * image.size.width + pixel.x));
  return {rgb[0], rgb[1], rgb[2]};
}

float meanOf(const HdrImage& image) {
  const float* values = image.rgb.data();
  return static_cast<float>(std::accumulate(values, values + image.rgb.size(), 0.0) / image.rgb.size());
}

float largestOf(const HdrImage& image) { return *std::max_element(image.rgb.begin(), image.rgb.end()); }

bool allFinite(const HdrImage& image) { return std::isfinite(meanOf(image)); }

int differingPixels(const HdrImage& actual, const HdrImage& expected, float steps) {
  return static_cast<int>(differences(actual, expected, steps).size());
}

testing::AssertionResult samePicture(const HdrImage& actual, const HdrImage& expected, int sparePixels) {
  if (actual.size != expected.size) return testing::AssertionFailure() << "the sizes differ";
  const std::vector<Pixel> pixels = differences(actual, expected, 1);
  if (std::ssize(pixels) <= sparePixels) return testing::AssertionSuccess();
  keepForInspection(actual, expected);
  return testing::AssertionFailure() << pixels.size() << " pixels differ; the first, " << pixels[0].x << ", "
                                     << pixels[0].y << ", is " << colorText(at(actual, pixels[0])) << " and not "
                                     << colorText(at(expected, pixels[0]));
}

testing::AssertionResult samePicture(const Image& actual, const Image& expected) {
  if (actual.size != expected.size) return testing::AssertionFailure() << "the sizes differ";
  for (std::size_t i = 0; i < actual.rgba.size(); ++i) {
    if (std::abs(actual.rgba[i] - expected.rgba[i]) <= 1) continue;
    return testing::AssertionFailure() << "pixel " << i / 4 % actual.size.width << ", " << i / 4 / actual.size.width
                                       << " has " << +actual.rgba[i] << " and not " << +expected.rgba[i];
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult sameColor(glm::vec3 actual, glm::vec3 expected, float share) {
  const float tolerance = share * std::max({expected.r, expected.g, expected.b});
  if (glm::all(glm::lessThanEqual(glm::abs(actual - expected), glm::vec3(tolerance)))) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << colorText(actual) << " is not " << colorText(expected);
}

}  // namespace sconce::test
