#include "render/passes/overlay/font.hpp"

#include <algorithm>
#include <string_view>

namespace sconce::render {
namespace {

/// From the space on. Each word is one stroke, as the digits x and y of its corners: x runs from 0 to 4, the baseline
/// is at y = 2, small letters reach 6 and capitals 8. The last glyph stands for all other characters.
// clang-format off
constexpr std::array<std::string_view, 96> kGlyphStrokes{
    "", "2824 2222", "1816 3836", "1713 3733 0646 0444", "4717061535443303 2822", "0248 0818170708 3343423233",
    "4206071828372604031222 2244", "2826", "38272332", "18272312", "2723 0644 0446", "2723 0545", "232211", "0545",
    "2222", "0248",
    "120307183847433212 1436", "172822 1232", "07183847460242", "0718384746354443321203 2535", "32380444",
    "480805354443321203", "38180703123243443505", "08484712", "15060718384746351504031232434435", "12324347381807061545",
    "2626 2323", "2626 232211", "470543", "0646 0444", "074503", "07183847462524 2222", "321203071838474424264646",
    "0206284642 0444", "02083847463505 3544433202", "4738180703123243", "02082846442202", "48080242 0535", "480802 0535",
    "47381807031232434525", "0208 4248 0545", "1838 2822 1232", "4843321203", "0208 4804 1542", "080242", "0208254842",
    "02084248", "120307183847433212", "02083847463505", "120307183847433212 2441", "02083847463505 2542",
    "473818070615354443321203", "0848 2822", "080312324348", "082248", "0812253248", "0248 0842", "082548 2522",
    "08480242", "38181232", "0842", "18383212", "062846", "0141", "1827",
    "16364542 441403123243", "0802 0636454332 3202", "461605031242", "4842 461605031242", "044445361605031232",
    "48281712 0636", "46413010 461605041343", "0802 06364542", "162622 1232 2828", "2636312010 3838", "0802 4603 2442",
    "182822 1232", "0206364542 2622", "0206364542", "120305163645433212", "00063645433202", "40461605031242",
    "0206 042646", "4616051434433202", "18132242 0636", "06031242 4642", "062246", "0612243246", "0246 0642",
    "0622 461000", "06460242", "38272615242332", "2821", "18272635242312", "05163445", "0208484202"};
// clang-format on

constexpr int kCellColumns = 16, kCellRows = 6, kTexelsPerUnit = 4;
constexpr ivec2 kCellTexels{8 * kTexelsPerUnit, 13 * kTexelsPerUnit};

float distanceToStrokes(std::string_view strokes, vec2 point) {
  float nearest = kFontReach;
  for (std::size_t i = 0; i + 4 <= strokes.size(); i += 2) {
    if (strokes[i + 2] == ' ') {
      ++i;
      continue;
    }
    const vec2 from(strokes[i] - '0', strokes[i + 1] - '0');
    const vec2 step = vec2(strokes[i + 2] - '0', strokes[i + 3] - '0') - from;
    const float along = std::clamp(glm::dot(point - from, step) / std::max(glm::dot(step, step), 1.F), 0.F, 1.F);
    nearest = std::min(nearest, glm::distance(point, from + along * step));
  }
  return nearest;
}

Image drawFont() {
  Image image{{kCellColumns * kCellTexels.x, kCellRows * kCellTexels.y}};
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const ivec2 cell = ivec2(x, y) / kCellTexels;
      const vec2 inCell = (vec2(ivec2(x, y) % kCellTexels) + 0.5F) / float{kTexelsPerUnit};
      const float distance =
          distanceToStrokes(kGlyphStrokes[cell.y * kCellColumns + cell.x], {inCell.x - 2, 11 - inCell.y});
      image.rgba.insert(image.rgba.end(), 4, static_cast<std::uint8_t>(std::lround(255 * distance / kFontReach)));
    }
  }
  return image;
}

}  // namespace

const std::shared_ptr<const Image>& fontImage() {
  static const auto kImage = std::make_shared<const Image>(drawFont());
  return kImage;
}

std::array<vec2, 2> glyphCell(char character) {
  const int index = character >= ' ' && character <= '~' ? character - ' ' : static_cast<int>(kGlyphStrokes.size()) - 1;
  const vec2 cell(index % kCellColumns, index / kCellColumns), cells(kCellColumns, kCellRows);
  return {cell / cells, (cell + 1.F) / cells};
}

}  // namespace sconce::render
