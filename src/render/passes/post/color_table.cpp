#include "render/passes/post/color_table.hpp"

#include "assets/cube_lut.hpp"

namespace sconce::render {

ColorTable::ColorTable(gpu::Device& device, const std::filesystem::path& path, const ReadCallback& read) {
  const CubeLut lut = path.empty() ? CubeLut() : loadCubeLut(path, read);
  const uint32_t side = std::max(lut.size, 2U);  // The shader needs an image to bind.
  std::vector<vec4> texels(std::size_t{side} * side * side, vec4(0));
  for (std::size_t i = 0; i < lut.entries.size(); ++i) texels[i] = vec4(lut.entries[i], 0);
  image_ = {device, {VK_FORMAT_R32G32B32A32_SFLOAT, side, side, 0, 1, side}, "the colour table", texels};
  size_ = lut.size;
  domainMin_ = lut.domainMin;
  domainMax_ = lut.domainMax;
}

const gpu::Image& ColorTable::imageFor(gpu::Commands& commands, Look& look) {
  look.tableSize = size_;
  look.tableScale = 1.F / (domainMax_ - domainMin_);
  look.tableOffset = -domainMin_ * look.tableScale;
  return image_.uploaded(commands);
}

}  // namespace sconce::render
