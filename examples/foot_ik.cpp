// A figure that is made in code marches on the spot, with one foot on a step, and watches a lamp:
//     sconce-example-foot-ik step.png
#include <cmath>
#include <iostream>

#include <sconce/sconce.hpp>

#include "cube.hpp"

namespace {

using sconce::Vec3;

constexpr float kAnkleHeight = 0.08F;

sconce::MeshDesc box(Vec3 min, Vec3 max) {
  sconce::MeshDesc mesh = cube();
  for (Vec3& corner : mesh.positions)
    corner = {corner.x < 0 ? min.x : max.x, corner.y < 0 ? min.y : max.y, corner.z < 0 ? min.z : max.z};
  return mesh;
}

sconce::Model buildFigure(sconce::Scene& scene) {
  sconce::ModelDesc figure;
  const auto add = [&](const std::string& name, int parent, Vec3 offset, const sconce::MeshDesc& mesh) {
    const int joint = static_cast<int>(figure.joints.size());
    figure.joints.push_back({name, parent, {offset}});
    figure.parts.push_back({.mesh = mesh, .surface = {.baseColor = {0.8F, 0.3F, 0.1F}}, .joint = joint});
    return joint;
  };
  const int hips = add("hips", -1, {0, 0.9F + kAnkleHeight, 0}, box({-0.24F, 0, -0.1F}, {0.24F, 0.55F, 0.1F}));
  add("head", hips, {0, 0.7F, 0}, box({-0.1F, -0.11F, -0.1F}, {0.1F, 0.11F, 0.16F}));
  sconce::ClipDesc march{"March"};
  for (const std::string side : {".l", ".r"}) {
    const sconce::MeshDesc bone = box({-0.06F, -0.45F, -0.06F}, {0.06F, 0, 0.06F});
    const int thigh = add("thigh" + side, hips, {side == ".l" ? 0.17F : -0.17F, 0, 0}, bone);
    const int shin = add("shin" + side, thigh, {0, -0.45F, 0}, bone);
    add("foot" + side, shin, {0, -0.45F, 0}, box({-0.07F, -kAnkleHeight, -0.07F}, {0.07F, 0, 0.2F}));
    const float start = side == ".l" ? 0 : 0.5F;
    for (const auto& [joint, angle] : {std::pair("thigh", -0.5F), {"shin", 1.0F}, {"foot", -0.5F}}) {
      march.keys.push_back({.joint = joint + side,
                            .times = {start, start + 0.25F, start + 0.5F},
                            .rotations = {{}, sconce::rotationAbout({1, 0, 0}, angle), {}}});
    }
  }
  sconce::Model model = scene.buildModel(figure);
  model.addClip(march);
  model.addEvent("March", 0.5, "left foot down");
  model.addEvent("March", 1, "right foot down");
  return model;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("give a .png to write");
  sconce::Scene scene;
  sconce::Solids ground;
  for (const sconce::Box& slab : {sconce::Box{{-9, -1, -9}, {9, 0, 9}}, {{0.02F, 0, -0.5F}, {1, 0.3F, 0.5F}}}) {
    scene.addInstance(scene.addMesh(box(slab.min, slab.max)), scene.addMaterial({.baseColor = {0.4F, 0.4F, 0.4F}}));
    ground.add({slab});
  }
  const sconce::Light lamp = scene.addLight({.transform = {.position = {-2, 3, 2}}, .intensity = 100});
  const sconce::Placement figure = buildFigure(scene).place();
  const sconce::Animator animator = figure.animator();
  animator.play("March");

  for (int frame = 0; frame < 8; ++frame) {
    scene.advance(0.125);
    for (const sconce::ClipEvent& event : animator.events()) std::cout << event.name << '\n';

    // The clip was made for flat ground. Each foot goes up by the height of what is under it.
    for (const std::string side : {".l", ".r"}) {
      const sconce::Limb leg{figure.node("thigh" + side), figure.node("shin" + side), figure.node("foot" + side)};
      Vec3 ankle = leg.end.worldPosition();
      if (const auto hit = ground.raycast({{ankle.x, 1, ankle.z}, {0, -1, 0}})) ankle.y += 1 - hit->distance;
      animator.reach(leg, ankle);
    }
    animator.aim(figure.node("head"), lamp.worldPosition(), {.maxAngle = 0.8F});
  }
  const float sole = figure.node("foot.l").worldPosition().y - kAnkleHeight;
  if (std::abs(sole - 0.3F) > 1e-3F) throw std::runtime_error("the left foot is not on the step");

  sconce::Renderer renderer(scene, {.settings = {.ambient = 1}});
  sconce::View view(renderer, {320, 320});
  view.draw(scene.addCamera(sconce::lookAt({-1.6F, 1.3F, 1.6F}, {0, 0.85F, 0})));
  sconce::saveImage(view.picture(), argv[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
