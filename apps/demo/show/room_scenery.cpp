#include "show/room_scenery.hpp"

#include "show/layers.hpp"

namespace demo {
namespace {

constexpr Color kFirelight{1, 0.47F, 0.16F}, kMoonlight{0.3F, 0.5F, 1};

/// For what lies around a light, which it would otherwise shut in.
void makeShadowless(const Node& piece, LayerMask layers = kWorldLayer) {
  for (const Node& part : piece.children()) {
    part.instances().front().setCastsShadow(false);
    part.instances().front().setLayers(layers);
  }
}

}  // namespace

RoomScenery::RoomScenery(Scene& scene, const Pieces& pieces, const Room& room, std::size_t index)
    : scene_(scene), pieces_(pieces), root_(scene.addNode()), lights_(scene.addNode()), random_(index) {
  lights_.attachTo(root_);
  for (int wall = 0; wall < 4; ++wall) buildWall(room, wall);
  buildSpan(room);
  for (const auto& [prop, position] : room.props) {
    const float yaw = prop == Prop::kTomb ? 0 : Room::yawOf(random_.below(4));
    place(pieces_.props[static_cast<std::size_t>(prop)], position, yaw);
    if (prop == Prop::kBrazier) lightFire(position + kUp * 0.95F, 1.1F, kUp * 0.6F);
  }
}

RoomScenery::~RoomScenery() {
  root_.remove();
  for (const Lamp& lamp : lamps_) lamp.pane.remove();
}

Node RoomScenery::place(const Piece& piece, Vec3 position, float yaw) {
  Node node = addPiece(scene_, piece, position, yaw);
  node.attachTo(root_);
  return node;
}

void RoomScenery::buildWall(const Room& room, int wall) {
  const std::array<Bay, 3>& bays = room.bays[wall];
  const float yaw = Room::yawOf(wall);
  for (int bay = 0; bay < 3; ++bay) {
    const Vec3 foot = room.onWall(wall, Room::middleOf(bay));
    place(isDoorway(bays[bay]) ? pieces_.doorway : pieces_.walls[random_.below(3)], foot, yaw);
    if (bays[bay] == Bay::kMirror) place(pieces_.mirror, foot, yaw);
    if (bays[bay] == Bay::kWall && bay == 1) place(pieces_.banner, foot, yaw);
  }
  for (const int end : {0, 2}) place(pieces_.pier, room.onWall(wall, Room::middleOf(end) / 2), yaw);
  // One torch to a wall: beside a mirror, and away from a door, whose colour must read.
  const int end = bays[0] == Bay::kDoor || bays[2] == Bay::kMirror ? 2 : 0;
  const Vec3 pier = room.onWall(wall, Room::middleOf(end) / 2);
  place(pieces_.sconce, pier, yaw);
  // Its light stands off a little, or the pier would be too bright for the flame to show against.
  lightFire(pier + turned(kTorchFlame, yaw), 0.48F, turned({0, 0.2F, 0.4F}, yaw));
}

/// The floor, the ceiling and what carries it, and the moon that shines through the grate in its middle.
void RoomScenery::buildSpan(const Room& room) {
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      const Vec3 middle = room.center + Vec3{Room::middleOf(column), 0, Room::middleOf(row)};
      const Piece& floor = pieces_.floors[random_.below(3)];
      place(floor, middle, kPi * static_cast<float>(random_.below(2)));
      place(row == 1 && column == 1 ? pieces_.grate : pieces_.ceiling, middle);
    }
  }
  for (int wall = 0; wall < 4; ++wall) {
    const float yaw = Room::yawOf(wall);
    if (!room.pillared && wall % 2 == 0) place(pieces_.wideArch, room.center + heading(yaw) * 2, yaw);
    for (int bay = 0; room.pillared && bay < 3; ++bay)
      place(pieces_.narrowArch, room.center + turned({Room::middleOf(bay), 0, 2}, yaw), yaw);
  }
  const LightDesc moon{.type = LightType::kSpot,
                       .transform = lookAt(room.center + Vec3{0.7F, 12, 0.4F}, room.center + kUp * kRoomHeight),
                       .color = kMoonlight,
                       .intensity = 1000,
                       .range = 18,
                       .innerCone = 0.2F,
                       .outerCone = 0.23F,
                       .fogScale = 1.5F};
  scene_.addLight(moon).attachTo(lights_);
}

/// A `size` of 1 is a camp fire.
void RoomScenery::lightFire(Vec3 position, float size, Vec3 toLight) {
  const auto seed = static_cast<std::uint32_t>(random_.below(1 << 30));
  EmitterDesc flames = emitterPreset(EmitterPreset::kFire, size);
  flames.rate = 30 + 50 * size;
  flames.seed = seed;
  for (ParticleKey& key : flames.look.keys) key.emissive = key.emissive * 0.6F;
  scene_.addEmitter(flames, {position}).attachTo(lights_);

  const Node reflection = place(pieces_.flame, position);
  reflection.setTransform({.position = position, .scale = Vec3{3, 3, 3} * size});
  makeShadowless(reflection, kFlameLayer);

  // Particles light nothing. The light has no halo, which would show that it is not in the flames.
  const Light light = scene_.addLight(
      {.transform = {position + toLight}, .color = kFirelight, .intensity = 9, .range = 8, .fogScale = 0});
  light.setFlicker({.depth = 0.3F, .seed = seed});
  light.attachTo(lights_);
}

void RoomScenery::addDoorLamps(const DoorDesc& door, const Light& doorLight, const Light& beam) {
  const float yaw = yawOf(doorLight.worldPosition() - door.position);
  const Material lanternGlass = scene_.addMaterial({.baseColor = {0, 0, 0}});
  makeShadowless(place(pieces_.lantern, doorLight.worldPosition(), yaw));
  makeShadowless(place({{pieces_.lanternPane, lanternGlass}}, doorLight.worldPosition(), yaw));
  lamps_.push_back({lanternGlass, doorLight, 0.06F});

  const Material roseGlass = scene_.addMaterial({.baseColor = {0.02F, 0.02F, 0.02F}});
  roseGlass.setTexture(TextureSlot::kEmissive, pieces_.rose);
  makeShadowless(place(pieces_.roseFrame, beam.worldPosition(), yaw));
  makeShadowless(place({{pieces_.rosePane, roseGlass}}, beam.worldPosition(), yaw));
  lamps_.push_back({roseGlass, beam, 0.015F});
}

void RoomScenery::update(bool lit) const {
  if (lights_.visible() != lit) lights_.setVisible(lit);
  for (const auto& [pane, light, nitsPerCandela] : lamps_) {
    Surface surface = pane.surface();
    surface.emissive = light.color() * (nitsPerCandela * light.currentIntensity());
    if (surface != pane.surface()) pane.setSurface(surface);
  }
}

}  // namespace demo
