#pragma once

#include <OgreImage2.h>
#include <stb/stb_image_write.h>

#include <cmath>
#include <fstream>

#include "options.hpp"

namespace peer {

using namespace Ogre;

inline void savePictures(TextureGpu* target, const Options& options) {
  Image2 image;
  image.convertFromTexture(target, 0, 0);
  const int w = image.getWidth(), h = image.getHeight();
  const double exposure = options.number("exposure");
  std::vector<float> linear(3 * size_t(w) * h);  // Bottom row first, as PFM has it.
  std::vector<uint8> srgb;
  for (int y = 0; y < h; ++y)
    for (int x = 0; x < w; ++x) {
      const ColourValue c = image.getColourAt(x, y, 0);
      for (int k = 0; k < 3; ++k) {
        linear[3 * (size_t(h - 1 - y) * w + x) + k] = c[k];
        const double v = 1 - 1 / (1 + (c[k] > 0 ? c[k] * exposure : 0));
        srgb.push_back(uint8(255 * (v < 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055) + 0.5));
      }
    }
  const std::string &png = options.text("png"), &pfm = options.text("pfm");
  if (!png.empty() && !stbi_write_png(png.c_str(), w, h, 3, srgb.data(), 3 * w))
    throw std::runtime_error("cannot write " + png);
  if (pfm.empty()) return;
  std::ofstream out(pfm, std::ios::binary);
  out << "PF\n" << w << " " << h << "\n-1\n";
  if (!out.write(reinterpret_cast<const char*>(linear.data()), linear.size() * sizeof(float)))
    throw std::runtime_error("cannot write " + pfm);
}

}  // namespace peer
