#include "show/pieces.hpp"

#include "art/textures.hpp"

namespace demo {

Pieces::Pieces(Scene& scene) {
  // All three are too rough to need reflection rays.
  const Material stone = scene.addMaterial({.roughness = 0.62F});
  const Material wood = scene.addMaterial({.roughness = 0.65F, .normalScale = 0.5F});
  const Material iron = scene.addMaterial({.metallic = 0.7F, .roughness = 0.45F});
  const Grain grain = makeGrain();
  const Texture color = scene.addTexture(grain.color), normal = scene.addTexture(grain.normal);
  for (const auto& [material, scale] : {std::pair{stone, Vec2{1, 1}}, {wood, Vec2{4, 0.3F}}}) {
    material.setTexture(TextureSlot::kBaseColor, color, {.scale = scale});
    material.setTexture(TextureSlot::kNormal, normal, {.scale = scale});
  }
  const auto load = [&](const Module& module) {
    Piece piece;
    for (const auto& [shape, material] :
         {std::pair{&module.stone, stone}, {&module.wood, wood}, {&module.iron, iron}}) {
      if (!shape->mesh.positions.empty()) piece.emplace_back(scene.addMesh(shape->mesh), material);
    }
    return piece;
  };

  for (std::uint64_t variant = 0; variant < 3; ++variant) {
    walls.push_back(load(makeBay(false, Random(variant))));
    floors.push_back(load(makeFloor(Random(variant))));
  }
  for (int prop = 0; prop <= static_cast<int>(Prop::kCrates); ++prop) props.push_back(load(makeProp(Prop(prop))));
  doorway = load(makeBay(true, Random(3)));
  ceiling = load(makeCeiling(false, Random(4)));
  grate = load(makeCeiling(true, Random(4)));
  pier = load(makePier());
  narrowArch = load(makeArch(1, Random(5)));
  wideArch = load(makeArch(3, Random(6)));
  leaf = load(makeLeaf(false));
  boardedLeaf = load(makeLeaf(true));
  sconce = load(makeSconce());
  lantern = load(makeLantern());
  lanternPane = scene.addMesh(makeLanternPane().mesh);
  roseFrame = load(makeRoseFrame());
  rosePane = scene.addMesh(makeRosePane().mesh);
  rose = scene.addTexture(makeRose());
  banner = {{scene.addMesh(makeBanner().mesh), scene.addMaterial({.roughness = 0.9F})}};

  // A mirror is a smooth metal and no more: bounce light traces a ray for each of its pixels.
  mirror = load(makeMirrorFrame());
  mirror.emplace_back(scene.addMesh(makeMirrorGlass().mesh), scene.addMaterial({.metallic = 1, .roughness = 0}));
  flame = {{scene.addMesh(makeFlame().mesh), scene.addMaterial({.baseColor = {0, 0, 0}, .emissive = {7, 2.4F, 0.4F}})}};
}

Node addPiece(Scene& scene, const Piece& piece, Vec3 position, float yaw) {
  Node node = scene.addNode({position, rotationAbout(kUp, yaw)});
  for (const auto& [mesh, material] : piece) scene.addInstance(mesh, material).attachTo(node);
  return node;
}

}  // namespace demo
