#include "art/humanoid.hpp"

#include "game/game.hpp"

namespace demo {
namespace {

std::vector<Figure::Joint> jointsOf(const Build& build) {
  std::vector<Figure::Joint> joints{
      {"hips", -1, build.hips}, {"chest", kHips, build.chest}, {"head", kChest, build.head}};
  for (const int side : {0, 1}) {
    const std::string suffix = side == 0 ? ".l" : ".r";
    const Warp mirror = at({}, 0, {side == 0 ? 1.0F : -1.0F, 1, 1});
    joints.insert(joints.end(), {{"arm" + suffix, kChest, mirror(build.arm)},
                                 {"forearm" + suffix, kArm + side * kRightSide, mirror(build.forearm)},
                                 {"thigh" + suffix, kHips, mirror(build.thigh)},
                                 {"shin" + suffix, kThigh + side * kRightSide, mirror(build.shin)}});
  }
  return joints;
}

/// `middle + swing * sin`, in so many waves to the clip.
Figure::Track wave(int joint, Vec3 middle, Vec3 swing, float phase = 0, float waves = 1, bool moves = false) {
  Figure::Track track{joint, {}, moves};
  for (int key = 0; key <= 16; ++key)
    track.keys.push_back(middle + swing * std::sin(2 * kPi * (waves * static_cast<float>(key) / 16 + phase)));
  return track;
}

std::vector<Figure::Clip> clipsOf(const Build& build, Strike strike) {
  Figure::Clip idle{"Idle", 2, {wave(kChest, {0.05F}, {0.04F}), wave(kHead, {}, {0, 0.2F}, 0.3F)}};
  Figure::Clip walk{"Walk",
                    build.strideSeconds,
                    {wave(kHips, {0, -0.03F}, {0, 0.03F}, 0.25F, 2, true), wave(kChest, {0.12F}, {0, 0.16F, 0.04F}),
                     wave(kHead, {-0.1F}, {0, -0.14F})}};
  // The blow lands at the fifth of eight keys.
  Figure::Clip attack{
      "Attack",
      kAttackTicks * kTickSeconds,
      {{kChest, {{}, {-0.1F, -0.15F}, {-0.2F, -0.3F}, {-0.25F, -0.35F}, {0.45F, 0.25F}, {0.4F, 0.3F}, {0.2F}, {}}}}};
  Figure::Clip die{"Die",
                   kDeathTicks * kTickSeconds,
                   {{kHips, {{}, {0, -0.1F, -0.1F}, {0, -0.38F, -0.15F}, {0, -0.42F, -0.15F}}, true},
                    {kChest, {{}, {-0.5F}, {-0.3F}, {0.3F}}},
                    {kHead, {{}, {-0.6F}, {-0.5F}, {0.4F}}}}};
  for (const int side : {0, 1}) {
    const int shift = side * kRightSide;
    const float phase = 0.5F * static_cast<float>(side), out = side == 0 ? 1 : -1;
    idle.tracks.push_back(wave(kArm + shift, {}, {0.05F, 0, 0.04F * out}));
    walk.tracks.insert(walk.tracks.end(),
                       {wave(kThigh + shift, {-0.15F}, {build.stride}, phase),
                        wave(kShin + shift, {0.8F * build.stride}, {0.8F * build.stride}, phase - 0.2F),
                        wave(kArm + shift, {-0.1F}, {-0.6F * build.stride}, phase)});
    if (strike != (side == 0 ? Strike::kRight : Strike::kLeft))
      attack.tracks.push_back({kArm + shift, {{}, {-1.3F}, {-2.3F}, {-2.6F}, {-0.9F}, {-0.5F}, {-0.3F}, {}}});
    die.tracks.insert(die.tracks.end(), {{kThigh + shift, {{}, {-0.2F}, {-0.4F}, {-0.4F}}},
                                         {kShin + shift, {{}, {0.6F}, {1.8F}, {1.9F}}},
                                         {kArm + shift, {{}, {-0.4F, 0, out}, {0, 0, 0.7F * out}, {}}}});
  }
  const Figure::Clip flinch{
      "Flinch", 0.3F, {{kChest, {{}, {-0.45F, 0.2F}, {-0.25F, 0.1F}, {}}}, {kHead, {{}, {-0.4F}, {-0.3F}, {}}}}};
  return {idle, walk, attack, die, flinch};
}

}  // namespace

Figure makeHumanoid(const Build& build, const Sculptor& sculptor, Color glow, Strike strike) {
  Figure figure{jointsOf(build), clipsOf(build, strike)};
  figure.add(sculptor.body, {.roughness = 0.6F});
  figure.add(sculptor.metal, {.metallic = 0.8F, .roughness = 0.42F, .doubleSided = true});
  figure.add(sculptor.glow, {.baseColor = {0, 0, 0}, .emissive = glow * 14});
  return figure;
}

}  // namespace demo
