// Contacts and ray casts against one sphere or box, with no set of solids.

#include "level/oriented_box.hpp"

namespace sconce {

std::optional<Contact> contact(const Sphere& sphere, const Box& box) {
  check(sphere);
  return toContact(OrientedBox({box}).separationOf(toDouble(sphere.center)), sphere.radius);
}

std::optional<Contact> contact(const Sphere& sphere, const Sphere& other) {
  check(sphere);
  check(other);
  const glm::dvec3 offset = toDouble(sphere.center) - toDouble(other.center);
  const double distance = glm::length(offset);
  // Sideways, so that two walkers on one spot can part.
  return toContact({distance > 0 ? offset / distance : glm::dvec3(1, 0, 0), distance - other.radius}, sphere.radius);
}

std::optional<Impact> raycast(const Ray& ray, const Box& box, float maxDistance) {
  return toImpact(OrientedBox({box}).raycast(toDouble(ray.origin), checkedDirection(ray, maxDistance), maxDistance));
}

std::optional<Impact> raycast(const Ray& ray, const Sphere& sphere, float maxDistance) {
  check(sphere);
  const glm::dvec3 direction = checkedDirection(ray, maxDistance);
  const glm::dvec3 offset = toDouble(ray.origin) - toDouble(sphere.center);
  const double radius = sphere.radius, toNearest = -glm::dot(offset, direction);
  if (glm::length(offset) <= radius) return Impact{0, toSingle(-direction)};
  const glm::dvec3 nearest = offset + direction * toNearest;
  const double spare = radius * radius - glm::dot(nearest, nearest);
  if (toNearest < 0 || spare < 0) return std::nullopt;
  const double distance = toNearest - std::sqrt(spare);
  if (distance > maxDistance) return std::nullopt;
  return toImpact(Separation{radius > 0 ? (offset + direction * distance) / radius : -direction, distance});
}

}  // namespace sconce
