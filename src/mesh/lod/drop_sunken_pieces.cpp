// Buildings and props are often convex blocks, the hosts, with sills, beams and bolts pushed into them. What is inside
// a host cannot be seen, so the error of dropping such a piece is only that of the part that protrudes.

#include <algorithm>
#include <cmath>

#include "mesh/lod/patch.hpp"

namespace sconce::lod {
namespace {

constexpr std::size_t kMaxHosts = 8, kMaxHostTriangles = 64;
constexpr float kInPlane = 1e-4F;
/// Trim and its shadow form lines, which stay visible at a smaller width than dots do.
constexpr float kLineWeight = 1.5F;

struct Host {
  std::uint32_t piece;
  float area;
  std::vector<glm::vec4> planes;
};

float heightOver(const glm::vec4& plane, const glm::vec3& point) { return glm::dot(plane, glm::vec4(point, 1)); }

/// The largest closed and convex pieces.
std::vector<Host> findHosts(const Patch& patch) {
  std::vector<Host> hosts;
  for (std::uint32_t number = 0; number < patch.pieces.size(); ++number) {
    const Patch::Piece& piece = patch.pieces[number];
    if (!piece.complete || !piece.closed || piece.triangles.size() > kMaxHostTriangles) continue;
    Host host{number, 0, {}};
    for (const std::uint32_t triangle : piece.triangles) {
      const glm::vec3 across = patch.normalOf(patch.triangles[triangle]);
      if (glm::length(across) < 1e-12F) continue;
      const glm::vec3 normal = glm::normalize(across);
      const glm::vec4 plane(normal, -glm::dot(normal, patch.positionOf(patch.triangles[triangle].x)));
      host.area += glm::length(across);
      if (std::ranges::none_of(host.planes,
                               [&](const glm::vec4& other) { return glm::distance(other, plane) < kInPlane; }))
        host.planes.push_back(plane);
    }
    const auto inside = [&](std::uint32_t point) {
      return std::ranges::all_of(host.planes, [&](const glm::vec4& plane) {
        return heightOver(plane, patch.points[point].position) < kInPlane;
      });
    };
    if (host.planes.size() >= 4 && std::ranges::all_of(piece.points, inside)) hosts.push_back(std::move(host));
  }
  std::ranges::stable_sort(hosts, std::greater(), &Host::area);
  if (hosts.size() > kMaxHosts) hosts.resize(kMaxHosts);
  return hosts;
}

struct Exposure {
  float error = std::numeric_limits<float>::infinity();
  float height = 0;
  std::uint32_t piece = 0, host = 0;
};

/// The error of dropping a piece. A poster hardly protrudes but covers a broad area, so that area's width counts too.
Exposure exposureOf(const Patch& patch, std::uint32_t piece, const Host& host) {
  Exposure exposure{0, 0, piece, host.piece};
  for (const glm::vec4& plane : host.planes) {
    Aabb outside;
    float covered = 0;
    for (const std::uint32_t number : patch.pieces[piece].triangles) {
      const glm::uvec3& triangle = patch.triangles[number];
      int corners = 0;
      for (int corner = 0; corner < 3; ++corner) {
        const float height = heightOver(plane, patch.positionOf(triangle[corner]));
        if (height < -kInPlane) continue;
        exposure.height = std::max(exposure.height, height);
        outside.add(patch.positionOf(triangle[corner]));
        ++corners;
      }
      const float facing = glm::dot(patch.normalOf(triangle), glm::vec3(plane));
      if (corners > 0) covered += 0.5F * (patch.pieces[piece].closed ? std::max(facing, 0.0F) : std::abs(facing));
    }
    if (covered > 0) exposure.error = std::max(exposure.error, covered / (glm::length(outside.halfSize()) + kInPlane));
  }
  exposure.error = kLineWeight * std::max(exposure.error, exposure.height);
  return exposure;
}

}  // namespace

std::optional<Simplified> dropSunkenPieces(const Patch& patch) {
  if (patch.pieces.size() < 2) return std::nullopt;
  const std::vector<Host> hosts = findHosts(patch);
  std::vector<Exposure> exposures;
  for (std::uint32_t piece = 0; piece < patch.pieces.size(); ++piece) {
    if (!patch.pieces[piece].complete) continue;
    Exposure least;
    for (const Host& host : hosts) {
      if (host.piece == piece) break;
      if (const Exposure exposure = exposureOf(patch, piece, host); exposure.error < least.error) least = exposure;
    }
    if (std::isfinite(least.error)) exposures.push_back(least);
  }
  std::ranges::stable_sort(exposures, {}, &Exposure::error);

  enum class Fate : std::uint8_t { kOpen, kDropped, kHost };
  std::vector<Fate> fates(patch.pieces.size(), Fate::kOpen);
  const std::size_t enough = maxKeptTriangles(patch);
  std::size_t left = patch.triangles.size();
  float errorOfEnough = 0;
  Simplified result;
  for (const Exposure& exposure : exposures) {
    if (fates[exposure.piece] == Fate::kHost || fates[exposure.host] == Fate::kDropped) continue;
    if (left > enough) errorOfEnough = exposure.error;
    if (exposure.error > 1.5F * errorOfEnough + kInPlane) break;
    fates[exposure.piece] = Fate::kDropped;
    fates[exposure.host] = Fate::kHost;
    left -= patch.pieces[exposure.piece].triangles.size();
    result.error = exposure.error;
    result.stray = std::max(result.stray, exposure.height);
  }
  if (left > enough) return std::nullopt;
  for (const glm::uvec3& triangle : patch.triangles) {
    if (fates[patch.points[patch.pointOf[triangle.x]].piece] != Fate::kDropped) result.triangles.push_back(triangle);
  }
  return result;
}

}  // namespace sconce::lod
