#include "show/scenery.hpp"

namespace demo {
namespace {

constexpr Color kFirelight{1, 0.47F, 0.16F}, kMoonlight{0.3F, 0.5F, 1};

}  // namespace

Scenery::Scenery(Scene& scene, Dungeon& dungeon)
    : scene_(scene),
      stone_(scene.addMaterial({.roughness = 0.62F})),
      wood_(scene.addMaterial({.roughness = 0.65F, .normalScale = 0.5F})),
      iron_(scene.addMaterial({.metallic = 0.7F, .roughness = 0.45F})) {
  const Grain grain = makeGrain();
  const Texture color = scene.addTexture(grain.color), normal = scene.addTexture(grain.normal);
  for (const auto& [material, scale] : {std::pair{stone_, Vec2{1, 1}}, {wood_, Vec2{4, 0.3F}}}) {
    material.setTexture(TextureSlot::kBaseColor, color, {.scale = scale});
    material.setTexture(TextureSlot::kNormal, normal, {.scale = scale});
  }
  for (std::uint64_t variant = 0; variant < 3; ++variant) {
    walls_.push_back(load(makeBay(false, Random(variant))));
    floors_.push_back(load(makeFloor(Random(variant))));
  }
  for (int prop = 0; prop <= static_cast<int>(Prop::kCrates); ++prop) props_.push_back(load(makeProp(Prop(prop))));
  doorway_ = load(makeBay(true, Random(3)));
  ceiling_ = load(makeCeiling(false, Random(4)));
  grate_ = load(makeCeiling(true, Random(4)));
  pier_ = load(makePier());
  narrowArch_ = load(makeArch(1, Random(5)));
  wideArch_ = load(makeArch(3, Random(6)));
  sconce_ = load(makeSconce());
  banner_ = {{scene.addMesh(makeBanner().mesh), scene.addMaterial({.roughness = 0.9F})}};
  const Material fire = scene.addMaterial({.baseColor = {0, 0, 0}, .emissive = {7, 7, 7}, .specular = 0});
  const Image heat{{1, 4}, {255, 190, 90, 255, 235, 125, 35, 255, 180, 65, 12, 255, 120, 28, 4, 255}};
  fire.setTexture(TextureSlot::kEmissive, scene.addTexture(heat), {.wrapV = Wrap::kClamp, .mipmaps = false});
  flame_ = {{scene.addMesh(makeFlame().mesh), fire}};

  Random random(dungeon.level.doors.size());
  for (const Room& room : dungeon.rooms) {
    for (int wall = 0; wall < 4; ++wall) buildWall(room, wall, random);
    buildSpan(room, random);
    for (const auto& [prop, position] : room.props) {
      const float yaw = prop == Prop::kTomb ? 0 : Room::yawOf(random.below(4));
      place(props_[static_cast<std::size_t>(prop)], position, yaw);
      if (prop == Prop::kBrazier) addFire(position + kUp, 3.4F, 11, 8);
    }
  }
  const Piece leaf = load(makeLeaf(false)), boards = load(makeLeaf(true));
  for (DoorDesc& door : dungeon.level.doors)
    door.leaf = place(door.to.empty() ? boards : leaf, door.position, door.yaw);
}

Scenery::Piece Scenery::load(const Module& module) {
  Piece piece;
  for (const auto& [shape, material] :
       {std::pair{&module.stone, stone_}, {&module.wood, wood_}, {&module.iron, iron_}}) {
    if (!shape->mesh.positions.empty()) piece.emplace_back(scene_.addMesh(shape->mesh), material);
  }
  return piece;
}

Node Scenery::place(const Piece& piece, Vec3 position, float yaw, bool castsShadow) {
  Node node = scene_.addNode({position, rotationAbout(kUp, yaw)});
  for (const auto& [mesh, material] : piece) {
    const Instance instance = scene_.addInstance(mesh, material);
    instance.attachTo(node);
    instance.setCastsShadow(castsShadow);
  }
  return node;
}

void Scenery::buildWall(const Room& room, int wall, Random& random) {
  const std::array<Bay, 3>& bays = room.bays[wall];
  const float yaw = Room::yawOf(wall);
  for (int bay = 0; bay < 3; ++bay) {
    const Vec3 foot = room.onWall(wall, Room::middleOf(bay));
    place(bays[bay] == Bay::kWall ? walls_[random.below(3)] : doorway_, foot, yaw);
    if (bays[bay] == Bay::kWall && bay == 1) place(banner_, foot, yaw);
  }
  for (const int end : {0, 2}) {
    const Vec3 foot = room.onWall(wall, Room::middleOf(end) / 2);
    place(pier_, foot, yaw);
    // Torches keep away from doorways, so that their colours and their darkness read.
    if (bays[end] != Bay::kWall || (bays[1] != Bay::kWall && end == 2 && bays[0] == Bay::kWall)) continue;
    place(sconce_, foot, yaw);
    addFire(foot + turned(kTorchFlame, yaw), 1.15F, 14, 9);
  }
}

/// The floor, the ceiling and what carries it, and the moon that shines through the grate in its middle.
void Scenery::buildSpan(const Room& room, Random& random) {
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      const Vec3 middle = room.center + Vec3{Room::middleOf(column), 0, Room::middleOf(row)};
      place(floors_[random.below(3)], middle, kPi * static_cast<float>(random.below(2)));
      place(row == 1 && column == 1 ? grate_ : ceiling_, middle);
    }
  }
  for (int wall = 0; wall < 4; ++wall) {
    const float yaw = Room::yawOf(wall);
    if (!room.pillared && wall % 2 == 0) place(wideArch_, room.center + heading(yaw) * 2, yaw);
    for (int bay = 0; room.pillared && bay < 3; ++bay)
      place(narrowArch_, room.center + turned({Room::middleOf(bay), 0, 2}, yaw), yaw);
  }
  scene_.addLight({.type = LightType::kSpot,
                   .transform = lookAt(room.center + Vec3{0.7F, 12, 0.4F}, room.center + kUp * kRoomHeight),
                   .color = kMoonlight,
                   .intensity = 1000,
                   .range = 18,
                   .innerCone = 0.22F,
                   .outerCone = 0.27F});
  // Stands in for the moonlight that the floor throws back.
  scene_.addLight({.transform = {room.center + kUp * 3.6F}, .color = kMoonlight, .intensity = 18, .range = 13});
}

void Scenery::addFire(Vec3 position, float size, float candela, float range) {
  const Light light = scene_.addLight(
      {.transform = {position + kUp * (0.16F * size)}, .color = kFirelight, .intensity = candela, .range = range});
  light.setFlicker({.depth = 0.3F, .seed = light.index()});
  flames_.push_back({place(flame_, position, 0, false), light, size});
}

void Scenery::hangLanterns(const Level& level) {
  Shape pane;
  pane.lathe({{0, -0.2F}, {0.09F, -0.14F}, {0.09F, -0.14F}, {0.15F, 0.13F}}, at(), 6);
  const Mesh paneMesh = scene_.addMesh(pane.mesh);
  const Piece cage = load(makeLantern());
  for (const DoorDesc& door : level.desc().doors) {
    const std::span<const Light> lights = level.doorLights(lanterns_.size());
    lanterns_.push_back(scene_.addMaterial());
    for (const Light& light : lights) {
      const Vec3 position = light.worldPosition();
      place(cage, position, yawOf(position - door.position), false);
      place({{paneMesh, lanterns_.back()}}, position, yawOf(position - door.position), false);
    }
  }
}

void Scenery::update(const Level& level) {
  if (lanterns_.empty()) hangLanterns(level);
  for (std::size_t door = 0; door < lanterns_.size(); ++door) {
    if (level.doorLights(door).empty()) continue;
    const Light& light = level.doorLights(door).front();
    lanterns_[door].setSurface(
        {.baseColor = {0, 0, 0}, .emissive = light.color() * (0.04F * light.currentIntensity())});
  }
  for (const auto& [node, light, size] : flames_) {
    const float vigour = light.currentIntensity() / light.intensity();
    const Quat twist = rotationAbout(kUp, 12 * vigour + static_cast<float>(light.index()));
    node.setTransform({node.transform().position, twist, Vec3{1, 1.3F * vigour * vigour, 1} * size});
  }
}

}  // namespace demo
