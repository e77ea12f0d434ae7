#include <algorithm>
#include <set>
#include <span>
#include <vector>

#include "level/oriented_box.hpp"
#include "scene/checks.hpp"
#include "scene/octree.hpp"

namespace sconce {
namespace {

/// The gap that a sliding sphere keeps, in metres. It clears the edges of modules that are flush to within this.
constexpr double kSkin = 0.002;
constexpr std::size_t kMaxSurfaces = 8;
/// The least radius of a sweep: with 0, a point on a solid of no thickness could be on either side.
constexpr float kPointRadius = 1e-7F;

/// The motion nearest to `wish` that enters none of the planes: along one, along the crease of two, or none.
glm::dvec3 clipMotion(const glm::dvec3& wish, std::span<const glm::dvec3> normals) {
  glm::dvec3 best(0);
  const auto consider = [&](const glm::dvec3& motion) {
    const double slack = -1e-9 * glm::length(wish);
    const bool free = std::ranges::all_of(normals, [&](const glm::dvec3& n) { return glm::dot(motion, n) >= slack; });
    if (free && glm::distance(motion, wish) < glm::distance(best, wish)) best = motion;
  };
  for (std::size_t i = 0; i < normals.size(); ++i) {
    consider(wish - normals[i] * glm::dot(wish, normals[i]));
    for (std::size_t j = 0; j < i; ++j) {
      const glm::dvec3 crease = glm::cross(normals[i], normals[j]);
      if (const double size = glm::dot(crease, crease); size > 1e-12) consider(crease * glm::dot(wish, crease) / size);
    }
  }
  return best;
}

/// The slab test of a segment against a box that is grown by the radius.
bool sweptHitsBox(const Aabb& box, const glm::dvec3& origin, const glm::dvec3& direction, double radius,
                  double length) {
  double enter = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = box.min[axis] - radius - origin[axis], high = box.max[axis] + radius - origin[axis];
    if (direction[axis] == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    enter = std::max(enter, std::min(low / direction[axis], high / direction[axis]));
    length = std::min(length, std::max(low / direction[axis], high / direction[axis]));
  }
  return enter <= length;
}

}  // namespace

struct Solids::State {
  struct Nearest {
    Separation separation;
    const OrientedBox* solidBox = nullptr;  ///< Null if none is within the radius.
  };

  [[nodiscard]] Nearest nearest(const glm::dvec3& center, double radius) const {
    Nearest found{{.distance = radius}};
    tree.forEach(
        [&](const Aabb& box) {
          return sweptHitsBox(box, center, {0, 0, 0}, radius, 0);
        },
        [&](std::uint32_t index) {
          const Separation separation = boxes[index].separationOf(center);
          if (separation.distance < found.separation.distance) found = {separation, &boxes[index]};
        });
    return found;
  }

  /// `cast(block, length)` tests one block.
  template <class Cast>
  std::optional<Separation> first(const glm::dvec3& origin, const glm::dvec3& direction, double radius, double length,
                                  const Cast& cast) const {
    std::optional<Separation> found;
    tree.forEach([&](const Aabb& box) { return sweptHitsBox(box, origin, direction, radius, length); },
                 [&](std::uint32_t index) {
                   if (const std::optional<Separation> hit = cast(boxes[index], length)) {
                     found = hit;
                     length = hit->distance;
                   }
                 });
    return found;
  }

  [[nodiscard]] std::optional<Separation> sweep(const glm::dvec3& center, double radius,
                                                const glm::dvec3& motion) const {
    const double length = glm::length(motion);
    if (length == 0) return std::nullopt;
    const glm::dvec3 direction = motion / length;
    return first(center, direction, radius, length, [&](const OrientedBox& solidBox, double maxLength) {
      return solidBox.sweep(center, direction, radius, maxLength);
    });
  }

  /// Backs away from surfaces until the skin is clear, but never into another.
  void restoreSkin(glm::dvec3& center, double radius) const {
    for (int pass = 0; pass < 4; ++pass) {
      const auto [separation, solidBox] = nearest(center, radius + 0.9 * kSkin);
      if (!solidBox) return;
      const double wanted = radius + kSkin - separation.distance;
      const std::optional<Separation> hit = sweep(center, radius, separation.normal * wanted);
      center += separation.normal * (hit ? hit->distance / 2 : wanted);
    }
  }

  /// The nearest face of a module may lead into its neighbour, so each face is tried for the shortest way out.
  void depenetrate(glm::dvec3& center, double radius) const {
    const auto [separation, solidBox] = nearest(center, radius - kSkin);
    if (!solidBox) return;
    const bool centerOutside = separation.distance > 0;
    if (centerOutside) {
      // It may need only to back away, which in a corner is along no face's normal.
      glm::dvec3 backed = center;
      restoreSkin(backed, radius);
      if (!nearest(backed, radius - kSkin).solidBox) {
        center = backed;
        return;
      }
    }
    glm::dvec3 best = center;
    double shortest = std::numeric_limits<double>::infinity();
    const glm::dmat3& axes = solidBox->axes;
    for (const glm::dvec3& way : {separation.normal, axes[0], -axes[0], axes[1], -axes[1], axes[2], -axes[2]}) {
      // A sphere whose centre is outside must not leave by the far side.
      if (centerOutside && glm::dot(way, separation.normal) < 0) continue;
      double distance = 0;
      for (int step = 0; step < 256 && distance < shortest; ++step) {
        // Nor may it cross another solid, which can be thinner than a step is long.
        if (centerOutside && sweep(center, kPointRadius, way * distance)) break;
        const Nearest next = nearest(center + way * distance, radius);
        if (!next.solidBox) {
          best = center + way * distance;
          shortest = distance;
        }
        distance += radius + kSkin - next.separation.distance;
      }
    }
    center = best;
  }

  void checkIndex(std::size_t index) const {
    if (index >= boxes.size())
      refuse("there is no solid " + std::to_string(index) + "; there are " + std::to_string(boxes.size()));
    if (removed.contains(index)) refuse("the solid " + std::to_string(index) + " has been removed");
  }

  std::vector<OrientedBox> boxes;
  std::vector<bool> enabled;
  std::set<std::size_t> removed;
  OctreeLayout layout;
  OctreeChanges changes;
  Octree tree{layout, changes};
};

Solids::Solids() : state_(std::make_unique<State>()) {}
Solids::~Solids() = default;
Solids::Solids(Solids&&) noexcept = default;
Solids& Solids::operator=(Solids&&) noexcept = default;

std::size_t Solids::add(const Solid& solid) {
  State& state = *state_;
  const std::size_t index = state.removed.empty() ? state.boxes.size() : *state.removed.begin();
  if (index == state.boxes.size()) {
    state.boxes.emplace_back(solid);
    state.enabled.push_back(false);
  } else {
    state.boxes[index] = OrientedBox(solid);
    state.removed.erase(index);
  }
  setEnabled(index, true);
  return index;
}

void Solids::remove(std::size_t index) {
  setEnabled(index, false);
  state_->removed.insert(index);
}

bool Solids::contains(std::size_t index) const {
  return index < state_->boxes.size() && !state_->removed.contains(index);
}

void Solids::set(std::size_t index, const Solid& solid) {
  state_->checkIndex(index);
  state_->boxes[index] = OrientedBox(solid);
  if (state_->enabled[index]) state_->tree.set(index, state_->boxes[index].bounds());
}

void Solids::setEnabled(std::size_t index, bool enabled) {
  state_->checkIndex(index);
  if (state_->enabled[index] == enabled) return;
  state_->enabled[index] = enabled;
  enabled ? state_->tree.set(index, state_->boxes[index].bounds()) : state_->tree.erase(index);
}

std::optional<Contact> Solids::contact(const Sphere& sphere) const {
  check(sphere);
  return toContact(state_->nearest(toDouble(sphere.center), sphere.radius).separation, sphere.radius);
}

std::optional<Impact> Solids::raycast(const Ray& ray, float maxDistance) const {
  const glm::dvec3 direction = checkedDirection(ray, maxDistance), origin = toDouble(ray.origin);
  return toImpact(state_->first(origin, direction, 0, maxDistance, [&](const OrientedBox& solidBox, double length) {
    return solidBox.raycast(origin, direction, length);
  }));
}

std::optional<Impact> Solids::sweep(const Sphere& sphere, Vec3 motion) const {
  check(sphere);
  check(motion, "a sphere's motion");
  return toImpact(state_->sweep(toDouble(sphere.center), std::max(sphere.radius, kPointRadius), toDouble(motion)));
}

SlideResult Solids::slide(const Sphere& sphere, Vec3 motion) const {
  check(sphere.center, "a sphere's center");
  checkRange(sphere.radius, "a sliding sphere's radius", 0.01F);
  check(motion, "a sphere's motion");
  glm::dvec3 center = toDouble(sphere.center), wish = toDouble(motion), step = wish;
  state_->depenetrate(center, sphere.radius);
  state_->restoreSkin(center, sphere.radius);

  SlideResult result;
  std::array<glm::dvec3, kMaxSurfaces> normals{};
  for (std::size_t count = 0; count < kMaxSurfaces;) {
    const std::optional<Separation> hit = state_->sweep(center, sphere.radius, step);
    const double share = hit ? hit->distance / glm::length(step) : 1;
    center += step * share;
    state_->restoreSkin(center, sphere.radius);
    if (!hit) break;
    if (!result.normal || hit->normal.y > result.normal->y) result.normal = toSingle(hit->normal);
    // Forget the planes that the sphere no longer touches. Any that it meets again is added again.
    const auto behind = [&](const glm::dvec3& n) { return !state_->sweep(center, sphere.radius, n * (-2 * kSkin)); };
    for (glm::dvec3& normal : std::span(normals).first(count)) {
      if (behind(normal)) normal = hit->normal;
    }
    normals[count++] = hit->normal;
    wish *= 1 - share;
    step = clipMotion(wish, std::span(normals).first(count));
  }
  result.center = toSingle(center);
  return result;
}

}  // namespace sconce
