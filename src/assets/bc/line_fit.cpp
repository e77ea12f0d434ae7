#include "assets/bc/line_fit.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace sconce::bc {

Line principalLine(std::span<const glm::vec4> points) {
  glm::vec4 mean(0), axis(0);
  for (const glm::vec4& point : points) mean += point;
  mean /= static_cast<float>(points.size());
  float farthest = 0;
  for (const glm::vec4& point : points) {
    if (const float distance = glm::dot(point - mean, point - mean); distance > farthest) {
      farthest = distance;
      axis = point - mean;
    }
  }
  if (farthest < 0.01F) return {mean, mean};

  // The farthest point is so good a start that two rounds of power iteration do.
  for (int round = 0; round < 2; ++round) {
    glm::vec4 next(0);
    for (const glm::vec4& point : points) next += (point - mean) * glm::dot(point - mean, axis);
    axis = glm::normalize(next);
  }
  float low = 0, high = 0;
  for (const glm::vec4& point : points) {
    const float along = glm::dot(point - mean, axis);
    low = std::min(low, along);
    high = std::max(high, along);
  }
  return {glm::clamp(mean + low * axis, 0.F, 255.F), glm::clamp(mean + high * axis, 0.F, 255.F)};
}

Line refitLine(std::span<const glm::vec4> points, std::span<const float> shares) {
  glm::vec4 sum(0), moment(0);
  float shareSum = 0, squareSum = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    sum += points[i];
    moment += points[i] * shares[i];
    shareSum += shares[i];
    squareSum += shares[i] * shares[i];
  }
  const auto count = static_cast<float>(points.size());
  const float spread = count * squareSum - shareSum * shareSum;
  const glm::vec4 slope = spread < 1e-3F ? glm::vec4(0) : (count * moment - shareSum * sum) / spread;
  const glm::vec4 from = (sum - slope * shareSum) / count;
  return {glm::clamp(from, 0.F, 255.F), glm::clamp(from + slope, 0.F, 255.F)};
}

}  // namespace sconce::bc
