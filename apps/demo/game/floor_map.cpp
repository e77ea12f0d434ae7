#include "game/floor_map.hpp"

namespace demo {
namespace {

/// A cell holds one spot.
constexpr float kCellWidth = 0.5F, kCellHeight = 0.25F;
/// Five hectares, which take a second or two.
constexpr std::size_t kMaxSpots = 200'000;
constexpr std::array<Vec3, 4> kSides{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}};

std::uint64_t cellOf(Vec3 feet) {
  const auto bits = [](float cells) { return static_cast<std::uint64_t>(std::llround(cells)) & 0x1FFFFF; };
  return (bits(feet.x / kCellWidth) << 42) | (bits(feet.y / kCellHeight) << 21) | bits(feet.z / kCellWidth);
}

Vec3 middleOfCell(Vec3 feet) {
  return {std::round(feet.x / kCellWidth) * kCellWidth, feet.y, std::round(feet.z / kCellWidth) * kCellWidth};
}

/// Around all rooms, with a margin for the passages that lead round them. An open level has no walls to end the search.
Box searchArea(const LevelDesc& level, Vec3 start) {
  constexpr Vec3 kMargin{8, 8, 8};
  Box area{start, start};
  for (const RoomDesc& room : level.rooms) {
    for (const auto& [min, max] : room.volumes) {
      area = {{std::min(area.min.x, min.x), std::min(area.min.y, min.y), std::min(area.min.z, min.z)},
              {std::max(area.max.x, max.x), std::max(area.max.y, max.y), std::max(area.max.z, max.z)}};
    }
  }
  return {area.min - kMargin, area.max + kMargin};
}

bool isDud(const DoorDesc& door, const LevelDesc& level) {
  const auto exists = [&](const std::string& room) {
    return std::ranges::count(level.rooms, room, &RoomDesc::name) > 0;
  };
  return !exists(door.from) || !exists(door.to);
}

}  // namespace

FloorMap::FloorMap(const LevelDesc& level, Vec3 start) : spots_{start}, spotsByCell_{{cellOf(start), 0}} {
  for (const Solid& solid : level.solids) obstacles_.add(solid);
  for (const DoorDesc& door : level.doors) {
    const Vec3 half = flat(door.size) * 0.5F;
    if (isDud(door, level)) obstacles_.add(solidAt(door.position, door.yaw, {half * -1, half + kUp * door.size.y}));
  }
  const Box area = searchArea(level, start);
  for (std::size_t spot = 0; spot < spots_.size(); ++spot) {
    links_.push_back({spot, spot, spot, spot});
    for (std::size_t side = 0; side < kSides.size() && spots_.size() < kMaxSpots; ++side) {
      const Vec3 target = middleOfCell(spots_[spot]) + kSides[side] * kCellWidth;
      // A level stride that has been walked one way can be walked back, which halves the work.
      const auto known = spotsByCell_.find(cellOf(target));
      const bool leadsHere = known != spotsByCell_.end() && known->second < spot && spots_[known->second] == target &&
                             links_[known->second][(side + 2) % 4] == spot;
      const Vec3 end = leadsHere ? target : stride(spots_[spot], target);
      if (!holds(area, end)) continue;
      const auto [entry, isNew] = spotsByCell_.try_emplace(cellOf(end), spots_.size());
      if (isNew) spots_.push_back(end);
      // A cell that was first entered elsewhere may have its spot behind a corner, or up a step.
      const Vec3 next = spots_[entry->second];
      if (length(next - end) < 0.01F || length(stride(end, next) - next) < 0.05F) links_[spot][side] = entry->second;
    }
  }
}

Vec3 FloorMap::stride(Vec3 from, Vec3 to) const {
  Body body{.feet = from};
  const Vec3 way = flat(to - from);
  const auto floor = floorBelow(obstacles_, body.sphere().center + way);
  const bool isLevel = std::abs(floor.value_or(from.y) - from.y) < 0.01F;
  if (isLevel && !obstacles_.sweep(body.sphere(), way) && !obstacles_.sweep(body.head(), way)) return from + way;

  // Something is in the way, or the floor changes: go at a walker's pace, for as long as that gets anywhere.
  constexpr float kPace = 0.08F;
  for (int tick = 0; tick < 2 * kTicksPerSecond; ++tick) {
    const Vec3 left = flat(to - body.feet);
    walk(body, unit(left) * std::min(length(left), kPace), obstacles_);
    if (length(body.step) < 0.002F) break;
  }
  return body.feet;
}

bool FloorMap::leadsStraight(Vec3 from, Vec3 to) const {
  const int strides = static_cast<int>(length(flat(to - from)) / kCellWidth) + 1;
  Vec3 feet = from;
  for (int done = 1; done <= strides; ++done) {
    const Vec3 next = mix(from, to, static_cast<float>(done) / static_cast<float>(strides));
    feet = stride(feet, next);
    if (length(flat(feet - next)) > 0.01F) return false;
  }
  return std::abs(feet.y - to.y) < kStepHeight;
}

std::optional<std::size_t> FloorMap::spotNear(Vec3 feet) const {
  for (const float cellsUp : {0.0F, -1.0F, 1.0F, -2.0F, 2.0F}) {
    for (const Vec3 side : {Vec3{}, kSides[0], kSides[1], kSides[2], kSides[3]}) {
      const auto entry = spotsByCell_.find(cellOf(feet + side * kCellWidth + kUp * (cellsUp * kCellHeight)));
      if (entry != spotsByCell_.end()) return entry->second;
    }
  }
  return std::nullopt;
}

std::vector<bool> FloorMap::spotsAt(std::span<const Vec3> places) const {
  std::vector<bool> found(spots_.size());
  for (const Vec3 place : places) {
    if (const auto spot = spotNear(place)) found[*spot] = true;
  }
  return found;
}

std::vector<Vec3> FloorMap::route(Vec3 from, std::span<const Vec3> goals, std::span<const Vec3> shunned) const {
  const std::optional<std::size_t> first = spotNear(from);
  if (!first) return {};
  const std::vector<bool> isGoal = spotsAt(goals);
  // Breadth first. Each visit remembers the one that it came from.
  struct Visit {
    std::size_t spot, previous;
  };
  std::vector<Visit> visits{{*first, 0}};
  std::vector<bool> isVisited = spotsAt(shunned);
  std::size_t last = 0;
  for (; last < visits.size() && !isGoal[visits[last].spot]; ++last) {
    for (const std::size_t next : links_[visits[last].spot]) {
      if (!isVisited[next]) visits.push_back({next, last});
      isVisited[next] = true;
    }
  }
  if (last == visits.size()) return {};
  std::vector<Vec3> way{spots_[visits[last].spot]};
  while (last > 0) {
    last = visits[last].previous;
    way.push_back(spots_[visits[last].spot]);
  }
  std::ranges::reverse(way);
  return way;
}

}  // namespace demo
