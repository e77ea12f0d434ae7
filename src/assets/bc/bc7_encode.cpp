#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "assets/bc/bc7.hpp"
#include "assets/bc/bc7_layout.hpp"
#include "assets/bc/line_fit.hpp"

namespace sconce::bc {
namespace {

using Points = std::array<glm::vec4, 16>;

/// How a subset's endpoints and indices are quantised. Channels that it lacks are 0 in the points and in `used`.
struct Precision {
  glm::vec4 used;
  int endpointBits;
  PBit pBit;
  int indexBits;
  int firstPBit = 0;  // 1 keeps 255 exact.
};

struct QuantisedEndpoint {
  glm::ivec4 fields{0};
  int pBitValue = 0;
  glm::vec4 value{0};
  float error = 0;
};

QuantisedEndpoint quantiseEndpoint(const glm::vec4& wanted, const Precision& precision, int pBitValue) {
  const int extra = precision.pBit == PBit::kAbsent ? 0 : 1, bits = precision.endpointBits + extra;
  const glm::vec4 steps = (wanted * (static_cast<float>((1 << bits) - 1) / 255) - static_cast<float>(pBitValue)) *
                          (extra == 0 ? 1.F : 0.5F);
  const glm::ivec4 fields = glm::min(glm::ivec4(steps + 0.5F), (1 << precision.endpointBits) - 1),
                   whole = (fields << extra) | pBitValue;
  const glm::vec4 value = glm::vec4((whole << (8 - bits)) | (whole >> (2 * bits - 8))) * precision.used;
  return {fields, pBitValue, value, glm::dot(value - wanted, value - wanted)};
}

std::array<QuantisedEndpoint, 2> quantiseEndpoints(const Line& line, const Precision& precision) {
  std::array ends{quantiseEndpoint(line.from, precision, precision.firstPBit),
                  quantiseEndpoint(line.to, precision, precision.firstPBit)};
  if (precision.pBit == PBit::kAbsent || precision.firstPBit == 1) return ends;
  const std::array odd{quantiseEndpoint(line.from, precision, 1), quantiseEndpoint(line.to, precision, 1)};
  if (precision.pBit == PBit::kPerSubset)
    return odd[0].error + odd[1].error < ends[0].error + ends[1].error ? odd : ends;
  return {odd[0].error < ends[0].error ? odd[0] : ends[0], odd[1].error < ends[1].error ? odd[1] : ends[1]};
}

/// One subset: its endpoints and its texels' indices.
struct Bc7Line {
  std::array<QuantisedEndpoint, 2> ends;
  std::array<int, 16> indices{};  // By point.
  float error = 0;
};

Bc7Line placeOnLine(std::span<const glm::vec4> points, const Line& line, const Precision& precision,
                    std::array<float, 16>& shares) {
  Bc7Line fit{quantiseEndpoints(line, precision)};
  const int last = (1 << precision.indexBits) - 1;
  const glm::vec4 from = fit.ends[0].value, way = fit.ends[1].value - from;
  const glm::vec4 toIndex = way * (static_cast<float>(last) / std::max(glm::dot(way, way), 1.F));
  const float weightPerIndex = 64.F / static_cast<float>(last);
  for (std::size_t i = 0; i < points.size(); ++i) {
    fit.indices[i] = std::clamp(static_cast<int>(2 * glm::dot(points[i] - from, toIndex) + 1) / 2, 0, last);
    const auto weight = static_cast<int>(static_cast<float>(2 * fit.indices[i]) * weightPerIndex + 1) / 2;
    shares[i] = static_cast<float>(weight) / 64;
    const glm::vec4 residual = from + way * shares[i] - points[i];
    fit.error += glm::dot(residual, residual);
  }
  return fit;
}

/// Orders the endpoints so that the anchor's index has a top bit of 0, which BC7 does not store.
Bc7Line fitBc7Line(std::span<const glm::vec4> points, const Precision& precision, std::size_t anchor = 0) {
  std::array<float, 16> shares{};
  Bc7Line fit = placeOnLine(points, principalLine(points), precision, shares);
  if (const Bc7Line again = placeOnLine(points, refitLine(points, shares), precision, shares); again.error < fit.error)
    fit = again;
  if (const int last = (1 << precision.indexBits) - 1; 2 * fit.indices[anchor] > last) {
    std::swap(fit.ends[0], fit.ends[1]);
    for (int& index : fit.indices) index = last - index;
  }
  return fit;
}

struct Bc7Candidate {
  BlockBits bits;
  float error = 0;
};

void putEndpoints(BlockBits& bits, const Bc7Line& line, int channel, int width) {
  for (const QuantisedEndpoint& end : line.ends) bits.put(end.fields[channel], width);
}

void putIndices(BlockBits& bits, const Bc7Line& line, int width) {
  for (int i = 0; i < 16; ++i) bits.put(line.indices[i], i == 0 ? width - 1 : width);
}

/// Also gives how far each point is from the line.
Bc7Candidate encodeMode6(const Points& points, bool opaque, Points& residuals) {
  const Bc7Line line = fitBc7Line(points, {glm::vec4(1), 7, PBit::kPerEndpoint, 4, opaque ? 1 : 0});
  for (int i = 0; i < 16; ++i)
    residuals[i] =
        points[i] - glm::mix(line.ends[0].value, line.ends[1].value, static_cast<float>(line.indices[i]) / 15);
  BlockBits bits;
  bits.put(1 << 6, 7);
  for (int channel = 0; channel < 4; ++channel) putEndpoints(bits, line, channel, 7);
  for (const QuantisedEndpoint& end : line.ends) bits.put(end.pBitValue, 1);
  putIndices(bits, line, 4);
  return {bits, line.error};
}

Bc7Candidate encodeMode5(const Points& points, int channel) {
  Points colors = points, apart{};
  for (int i = 0; i < 16; ++i) {
    std::swap(colors[i][channel], colors[i].a);
    std::swap(colors[i].a, apart[i].a);
  }
  const Bc7Line color = fitBc7Line(colors, {{1, 1, 1, 0}, 7, PBit::kAbsent, 2});
  const Bc7Line single = fitBc7Line(apart, {{0, 0, 0, 1}, 8, PBit::kAbsent, 2});
  BlockBits bits;
  bits.put(1 << 5, 6);
  bits.put((channel + 1) % 4, 2);
  for (int each = 0; each < 3; ++each) putEndpoints(bits, color, each, 7);
  putEndpoints(bits, single, 3, 8);
  putIndices(bits, color, 2);
  putIndices(bits, single, 2);
  return {bits, color.error + single.error};
}

/// The partition that is most like a cut across the points' principal axis.
int partitionAcross(const Points& points) {
  const Line line = principalLine(points);
  unsigned beyond = 0;
  for (int i = 0; i < 16; ++i)
    beyond |= glm::dot(2.F * points[i] - line.from - line.to, line.to - line.from) > 0 ? 1U << i : 0;
  const auto likeness = [&](std::uint16_t half) { return std::abs(std::popcount(beyond ^ half) - 8); };
  return static_cast<int>(std::ranges::max_element(kBc7Partitions2, {}, likeness) - kBc7Partitions2.begin());
}

/// For opaque blocks.
Bc7Candidate encodeMode1(const Points& points, int partition) {
  std::array<Points, 2> halves{};
  std::array<std::size_t, 2> counts{};
  std::array<std::size_t, 16> places{};
  for (int i = 0; i < 16; ++i) {
    const int half = bc7Subset(2, partition, i);
    places[i] = counts[half]++;
    halves[half][places[i]] = {glm::vec3(points[i]), 0};
  }
  const int anchor = bc7Anchor(2, partition, 1);
  const Precision precision{{1, 1, 1, 0}, 6, PBit::kPerSubset, 3};
  const std::array lines{fitBc7Line(std::span(halves[0]).first(counts[0]), precision),
                         fitBc7Line(std::span(halves[1]).first(counts[1]), precision, places[anchor])};
  BlockBits bits;
  bits.put(1 << 1, 2);
  bits.put(partition, 6);
  for (int channel = 0; channel < 3; ++channel) {
    for (const Bc7Line& line : lines) putEndpoints(bits, line, channel, 6);
  }
  for (const Bc7Line& line : lines) bits.put(line.ends[0].pBitValue, 1);
  for (int i = 0; i < 16; ++i)
    bits.put(lines[bc7Subset(2, partition, i)].indices[places[i]], i == 0 || i == anchor ? 2 : 3);
  return {bits, lines[0].error + lines[1].error};
}

}  // namespace

void encodeBc7(const Block& block, std::uint8_t* bytes) {
  constexpr float kInvisibleError = 16 * 3 * 1.5F * 1.5F;  // Squares, summed over a block.
  Points points, residuals;
  std::ranges::copy(block, points.begin());
  const bool opaque = std::ranges::all_of(block, [](const Texel& texel) { return texel.a == 255; });
  Bc7Candidate best = encodeMode6(points, opaque, residuals);
  const auto consider = [&](const Bc7Candidate& other) {
    if (other.error < best.error) best = other;
  };

  // Mode 6's P-bit is shared by all channels, so an endpoint cannot hold both 0 and 255: black would be grey, and
  // transparent texels not quite so.
  const bool hasBlack = std::ranges::count(block, Texel(0, 0, 0, 255)) > 0;
  if (best.error > kInvisibleError || hasBlack || !opaque) {
    glm::vec4 errors(0);
    for (const glm::vec4& residual : residuals) errors += residual * residual;
    const int worst = errors.r >= std::max(errors.g, errors.b) ? 0 : errors.g >= errors.b ? 1 : 2;
    consider(encodeMode5(points, opaque ? worst : 3));
  }
  if (opaque && best.error > kInvisibleError) consider(encodeMode1(points, partitionAcross(points)));
  if (opaque && best.error > 4 * kInvisibleError) consider(encodeMode1(points, partitionAcross(residuals)));
  best.bits.store(bytes);
}

}  // namespace sconce::bc
