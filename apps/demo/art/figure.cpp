#include "art/figure.hpp"

namespace demo {
namespace {

Vec3 restOffset(const Figure& figure, const Figure::Joint& joint) {
  return joint.parent < 0 ? joint.position : joint.position - figure.joints[joint.parent].position;
}

Quat fromAngles(Vec3 angles) {
  const auto [x, y, z] = angles * 0.5F;
  const float sx = std::sin(x), cx = std::cos(x), sy = std::sin(y), cy = std::cos(y), sz = std::sin(z),
              cz = std::cos(z);
  return {sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz,
          cx * cy * cz + sx * sy * sz};
}

std::vector<sconce::VertexWeights> skinOf(const Figure& figure, const Shape& shape) {
  constexpr float kBlendDistance = 0.14F;
  std::vector<sconce::VertexWeights> skin;
  for (std::size_t i = 0; i < shape.joints.size(); ++i) {
    const Figure::Joint& joint = figure.joints[shape.joints[i]];
    const float nearness = std::max(1 - length(shape.mesh.positions[i] - joint.position) / kBlendDistance, 0.0F);
    const auto parent = static_cast<std::uint16_t>(std::max(joint.parent, 0));
    skin.push_back({{shape.joints[i], parent}, {1 - nearness / 2, nearness / 2}});
  }
  return skin;
}

sconce::ClipDesc describe(const Figure& figure, const Figure::Clip& clip) {
  sconce::ClipDesc desc{clip.name};
  for (const Figure::Track& track : clip.tracks) {
    const Figure::Joint& joint = figure.joints[track.joint];
    sconce::JointKeys keys{joint.name};
    for (const Vec3 key : track.keys) {
      const float share = static_cast<float>(keys.times.size()) / static_cast<float>(track.keys.size() - 1);
      keys.times.push_back(clip.seconds * share);
      track.moves ? keys.positions.push_back(restOffset(figure, joint) + key)
                  : keys.rotations.push_back(fromAngles(key));
    }
    desc.keys.push_back(std::move(keys));
  }
  return desc;
}

}  // namespace

Model Figure::load(Scene& scene) const {
  sconce::ModelDesc desc{"figure"};
  for (const Joint& joint : joints) desc.joints.push_back({joint.name, joint.parent, {restOffset(*this, joint)}});
  for (const auto& [shape, surface] : parts) desc.parts.push_back({shape.mesh, surface, skinOf(*this, shape)});
  Model model = scene.buildModel(desc);
  for (const Clip& clip : clips) model.addClip(describe(*this, clip));
  return model;
}

}  // namespace demo
