// Quadrics give a mean error, which hides a spike. This finds the worst sample: a one-sided Hausdorff distance.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "mesh/lod/patch.hpp"

namespace sconce::lod {
namespace {

/// A simplified triangle, ready for searches.
struct Facet {
  glm::uvec3 vertices;
  glm::vec3 center;
  float radius;
  std::array<glm::vec3, 3> corners;
  glm::vec3 perSecond, perThird;  ///< The gradients of two barycentric coordinates.
  float size;

  Facet(const Patch& patch, const glm::uvec3& triangle)
      : vertices(triangle),
        corners{patch.positionOf(triangle.x), patch.positionOf(triangle.y), patch.positionOf(triangle.z)} {
    center = (corners[0] + corners[1] + corners[2]) / 3.0F;
    radius = 0;
    for (const glm::vec3& corner : corners) radius = std::max(radius, glm::distance(corner, center));
    const glm::vec3 normal = patch.normalOf(triangle);
    const float squared = std::max(glm::dot(normal, normal), 1e-30F);
    perSecond = glm::cross(corners[2] - corners[0], normal) / squared;
    perThird = glm::cross(normal, corners[1] - corners[0]) / squared;
    size = std::sqrt(std::sqrt(squared));
  }

  [[nodiscard]] glm::vec3 at(const glm::vec3& weights) const {
    return weights.x * corners[0] + weights.y * corners[1] + weights.z * corners[2];
  }

  /// The barycentric coordinates of its nearest point.
  [[nodiscard]] glm::vec3 weightsFor(const glm::vec3& point) const {
    const float second = glm::dot(point - corners[0], perSecond), third = glm::dot(point - corners[0], perThird);
    const glm::vec3 inPlane(1 - second - third, second, third);
    glm::vec3 nearest = inPlane;
    float least = std::numeric_limits<float>::infinity();
    for (int opposite = 0; opposite < 3; ++opposite) {
      if (inPlane[opposite] >= 0) continue;
      const int from = (opposite + 1) % 3, to = (opposite + 2) % 3;
      const glm::vec3 along = corners[to] - corners[from], away = point - corners[from];
      const float share = std::clamp(glm::dot(away, along) / std::max(glm::dot(along, along), 1e-30F), 0.0F, 1.0F);
      const glm::vec3 gap = away - share * along;
      if (glm::dot(gap, gap) >= least) continue;
      least = glm::dot(gap, gap);
      nearest[opposite] = 0;
      nearest[from] = 1 - share;
      nearest[to] = share;
    }
    return nearest;
  }
};

struct Sample {
  glm::vec3 position{0};
  std::array<float, kMaxChannels> attributes{};
  glm::uvec3 remap{0};  ///< Its nearest facet is most often at one of these vertices.
  /// The gradient of its length channels. Where a texture is squeezed, as at a pole, a UV error moves it that much
  /// less.
  float steepness = 1;
};

class DeviationMeter {
 public:
  DeviationMeter(const Patch& patch, Simplified& result)
      : patch_(patch), result_(result), fanEnds_(patch.pointOf.size() + 1), fans_(3 * result.triangles.size()) {
    facets_.reserve(result.triangles.size());
    for (const glm::uvec3& triangle : result.triangles) {
      facets_.emplace_back(patch, triangle);
      for (int corner = 0; corner < 3; ++corner) ++fanEnds_[triangle[corner]];
    }
    std::partial_sum(fanEnds_.begin(), fanEnds_.end(), fanEnds_.begin());
    for (std::uint32_t facet = 0; facet < facets_.size(); ++facet) {
      for (int corner = 0; corner < 3; ++corner) fans_[--fanEnds_[facets_[facet].vertices[corner]]] = facet;
    }
  }

  /// Returns early at a facet that is within the errors so far, since the sample then cannot raise them.
  void add(const Sample& sample) {
    Match best;
    for (int i = 0; i < 3; ++i) {
      if (i > 0 && sample.remap[i] == sample.remap[i - 1]) continue;
      for (std::uint32_t k = fanEnds_[sample.remap[i]]; k < fanEnds_[sample.remap[i] + 1]; ++k) {
        if (isWithinErrors(sample, facets_[fans_[k]], best)) return;
      }
    }
    for (const Facet& facet : facets_) {
      if (isWithinErrors(sample, facet, best)) return;
    }
    result_.error = std::max(result_.error, best.error);
    result_.stray = std::max(result_.stray, best.distance);
  }

 private:
  struct Match {
    float error = 4, distance = 4;
  };

  bool isWithinErrors(const Sample& sample, const Facet& facet, Match& best) const {
    const glm::vec3 away = sample.position - facet.center;
    if (glm::dot(away, away) > (facet.radius + best.error) * (facet.radius + best.error)) return false;
    const glm::vec3 weights = facet.weightsFor(sample.position);
    const float distance = glm::distance(facet.at(weights), sample.position);
    best.distance = std::min(best.distance, distance);
    if (distance < best.error) {
      const float *a = patch_.attributesOf(facet.vertices.x), *b = patch_.attributesOf(facet.vertices.y);
      const float* c = patch_.attributesOf(facet.vertices.z);
      float squares = 0;
      for (std::size_t i = 0; i < patch_.channels; ++i) {
        float step = weights.x * a[i] + weights.y * b[i] + weights.z * c[i] - sample.attributes[i];
        step *= i < patch_.lengthChannels ? 1 / sample.steepness : facet.size;
        squares += step * step;
      }
      // An attribute's error is limited to the size of the facet that shows it.
      best.error = std::min(best.error, std::max(distance, std::min(std::sqrt(squares), facet.radius)));
    }
    return best.error <= result_.error && best.distance <= result_.stray;
  }

  const Patch& patch_;
  Simplified& result_;
  std::vector<Facet> facets_;
  std::vector<std::uint32_t> fanEnds_, fans_;  // The facets at each vertex.
};

/// The steepest gradient of any length channel over the triangle, and at least 1.
float steepnessOf(const Patch& patch, const glm::uvec3& triangle) {
  const Facet facet(patch, triangle);
  float steepest = 1;
  for (std::size_t i = 0; i < patch.lengthChannels; ++i) {
    const auto rise = [&](std::uint32_t vertex) {
      return patch.attributesOf(vertex)[i] - patch.attributesOf(triangle.x)[i];
    };
    steepest = std::max(steepest, glm::length(rise(triangle.y) * facet.perSecond + rise(triangle.z) * facet.perThird));
  }
  return steepest;
}

}  // namespace

void measureDeviation(const Patch& patch, std::span<const std::uint32_t> remap, Simplified& result) {
  DeviationMeter meter(patch, result);
  std::vector<float> steepness(remap.size(), std::numeric_limits<float>::max());  // The least around each vertex.
  for (const glm::uvec3& triangle : patch.triangles) {
    const float own = patch.lengthChannels > 0 ? steepnessOf(patch, triangle) : 1;
    for (int corner = 0; corner < 3; ++corner) steepness[triangle[corner]] = std::min(steepness[triangle[corner]], own);
  }
  for (std::uint32_t vertex = 0; vertex < remap.size(); ++vertex) {
    if (remap[vertex] == vertex) continue;
    Sample sample{patch.positionOf(vertex), {}, glm::uvec3(remap[vertex]), steepness[vertex]};
    std::copy_n(patch.attributesOf(vertex), patch.channels, sample.attributes.begin());
    meter.add(sample);
  }
  for (const glm::uvec3& triangle : patch.triangles) {
    Sample middle{.remap = {remap[triangle.x], remap[triangle.y], remap[triangle.z]},
                  .steepness = std::max({steepness[triangle.x], steepness[triangle.y], steepness[triangle.z]})};
    if (middle.remap == triangle) continue;
    for (int corner = 0; corner < 3; ++corner) {
      middle.position += patch.positionOf(triangle[corner]) / 3.0F;
      for (std::size_t i = 0; i < patch.channels; ++i)
        middle.attributes[i] += patch.attributesOf(triangle[corner])[i] / 3;
    }
    meter.add(middle);
  }
}

}  // namespace sconce::lod
