#include <algorithm>
#include <map>

#include <sconce/level.hpp>

#include "assets/marks/mark_table.hpp"
#include "assets/text.hpp"
#include "core/convert.hpp"
#include "scene/access.hpp"

namespace sconce {
namespace {

bool isDeleted(const Node& node) {
  const std::string extras = node.extras();
  return extras.starts_with('{') && extras.find("sconce_deleted") != std::string::npos &&
         isTicked(JsonDocument(extras).root()["sconce_deleted"]);
}

/// The box of each mesh on and below a node. With no mesh, the cube that Blender draws for an empty.
std::vector<Solid> boxesOf(const Node& top) {
  std::vector<Solid> boxes;
  for (std::vector<Node> pending{top}; !pending.empty();) {
    const Node node = pending.back();
    pending.pop_back();
    // The parts of a mesh with several materials make one box.
    Aabb box;
    for (const Instance& instance : node.instances()) box.add(toGlm(instance.mesh().bounds()));
    if (!box.empty() && !isDeleted(node)) boxes.push_back({fromGlm(box), node.worldMatrix()});
    for (const Node& child : node.children()) {
      // Doors move, and bring their own solids.
      if (child.extras().find("\"sconce_door\"") == std::string::npos) pending.push_back(child);
    }
  }
  if (boxes.empty()) boxes.push_back({{{-1, -1, -1}, {1, 1, 1}}, top.worldMatrix()});
  return boxes;
}

/// Around the boxes, in a space that is turned by `yaw` about +Y.
Aabb boundsOf(const std::vector<Solid>& boxes, float yaw) {
  const glm::mat4 unturn(glm::mat3(std::cos(yaw), 0, std::sin(yaw), 0, 1, 0, -std::sin(yaw), 0, std::cos(yaw)));
  Aabb bounds;
  for (const Solid& solid : boxes)
    bounds.add(transformBox(toMatrix(Affine(unturn * toGlm(solid.toWorld))), toGlm(solid.box)));
  return bounds;
}

/// The way through a door is along the thinner of its two horizontal axes, however the object was rotated.
DoorDesc doorAt(const Node& node) {
  const std::vector<Solid> boxes = boxesOf(node);
  const glm::mat4 matrix = toGlm(node.worldMatrix());
  const auto levelness = [&](int axis) {
    return std::hypot(matrix[axis].x, matrix[axis].z) / std::max(glm::length(matrix[axis]), 1e-30F);
  };
  const glm::vec4 along = matrix[levelness(2) >= levelness(0) ? 2 : 0];
  float yaw = std::atan2(along.x, along.z);
  Aabb bounds = boundsOf(boxes, yaw);
  if (bounds.halfSize().z > bounds.halfSize().x) {
    yaw += std::numbers::pi_v<float> / 2;
    bounds = boundsOf(boxes, yaw);
  }
  const glm::vec3 middle = bounds.center();
  const float sine = std::sin(yaw), cosine = std::cos(yaw);
  return {.name = printable(node.name()),
          .position = {middle.x * cosine + middle.z * sine, bounds.min.y, middle.z * cosine - middle.x * sine},
          .yaw = yaw,
          .size = fromGlm(bounds.max - bounds.min),
          .leaf = node};
}

void checkMarks(Json extras) {
  for (const auto& [key, value] : extras.members()) {
    if (!key.starts_with(kMarkPrefix)) continue;
    const std::string_view name = key.substr(kMarkPrefix.size());
    if (findRule(levelMarks(), name) != nullptr || findRule(objectMarks(), name) != nullptr) continue;
    extras.fail("there is no property " + inQuotes(key) + "; properties:" + namesOf(levelMarks(), kMarkPrefix) +
                namesOf(objectMarks(), kMarkPrefix));
  }
  if (extras["sconce_to"] && !extras["sconce_door"]) extras.fail("sconce_to needs sconce_door");
  if ((extras["sconce_enemies"] || extras["sconce_start"]) && !extras["sconce_room"])
    extras.fail("sconce_enemies and sconce_start need sconce_room");
}

class LevelReader {
 public:
  void read(const Node& node, Json extras) {
    if (!extras.isObject() || isTicked(extras["sconce_deleted"])) return;
    checkMarks(extras);
    if (extras["sconce_room"]) readRoom(node, extras);
    if (extras["sconce_door"]) {
      DoorDesc& door = level_.doors.emplace_back(doorAt(node));
      door.from = printable(extras["sconce_door"].string());
      door.to = printable(extras["sconce_to"].string());
      if (!(door.size.x > 0 && door.size.y > 0)) extras.fail("a door needs a width and a height");
    } else if (isTicked(extras["sconce_solid"]) || isTicked(extras["sconce_collision_only"])) {
      std::ranges::copy(boxesOf(node), std::back_inserter(level_.solids));
    }
  }

  LevelDesc finish() {
    if (start_) std::rotate(level_.rooms.begin(), level_.rooms.begin() + *start_, level_.rooms.begin() + *start_ + 1);
    return std::move(level_);
  }

 private:
  void readRoom(const Node& node, Json extras) {
    const std::string name = printable(extras["sconce_room"].string());
    if (name.empty()) extras["sconce_room"].fail("a room needs a name");
    const auto [entry, added] = rooms_.try_emplace(name, std::ssize(level_.rooms));
    if (added) level_.rooms.push_back({name});
    RoomDesc& room = level_.rooms[entry->second];
    room.volumes.push_back(fromGlm(boundsOf(boxesOf(node), 0)));
    const std::uint64_t enemies = std::uint64_t{extras["sconce_enemies"].whole()} + room.enemies;
    if (enemies > std::numeric_limits<int>::max()) extras["sconce_enemies"].fail("there are too many");
    room.enemies = static_cast<int>(enemies);
    if (!isTicked(extras["sconce_start"])) return;
    if (start_ && start_ != entry->second)
      extras["sconce_start"].fail("the room " + inQuotes(level_.rooms[*start_].name) + " is the start already");
    start_ = entry->second;
  }

  LevelDesc level_;
  std::map<std::string, std::ptrdiff_t> rooms_;
  std::optional<std::ptrdiff_t> start_;
};

}  // namespace

LevelDesc readLevel(const Placement& placement) {
  const auto [scene, index] = SceneAccess::resolve(placement, HandleKind::kPlacement);
  LevelReader reader;
  for (const std::uint32_t node : scene.nodesOf(index)) {
    const std::string_view extras = scene.extrasOf(node);
    if (extras.find(kMarkPrefix) == std::string::npos) continue;
    try {
      reader.read(SceneAccess::make<Node>(scene, HandleKind::kNode, node), JsonDocument(extras).root());
    } catch (const Error& error) {
      throw Error(ErrorCode::kBadFile, scene.placements[index].model->data.source + ": the node " +
                                           inQuotes(scene.nameOf(node)) + ": " + error.what());
    }
  }
  return reader.finish();
}

}  // namespace sconce
