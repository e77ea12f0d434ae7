#pragma once

#include <gtest/gtest.h>

#include <numbers>

#include "core/convert.hpp"
#include "scene/access.hpp"

// Small models made in memory, and the assertions that the scene's and the animator's tests share.

namespace sconce::fixtures {

inline constexpr float kDegree = std::numbers::pi_v<float> / 180;
inline constexpr Vec3 kX{1, 0, 0}, kY{0, 1, 0}, kZ{0, 0, 1};

inline Quat turn(Vec3 axis, float degrees) { return rotationAbout(axis, degrees * kDegree); }

MeshDesc boxMesh(Vec3 min = {-0.5F, -0.5F, -0.5F}, Vec3 max = {0.5F, 0.5F, 0.5F});

/// With one material, and no nodes yet.
ModelData emptyModel();
std::uint32_t addMesh(ModelData& model, const MeshDesc& desc, const MeshExtras& extras = {});
std::uint32_t addNode(ModelData& model, NodeData node);
/// A box whose vertices follow a skin's first joint below `waist`, and its second above.
std::uint32_t addSkinnedBox(ModelData& model, Vec3 min, Vec3 max, float waist);

/// Nodes 0 to 3: "hips" at y = 1, "spine" 0.5 above them, "hand" 0.5 along X from that, and "body", a skinned box
/// 1.8 m tall.
ModelData figure();
inline constexpr std::uint32_t kHips = 0, kSpine = 1, kHand = 2;

/// Linear channels with a key each second.
ChannelData moves(std::uint32_t node, const std::vector<Vec3>& keys);
ChannelData scales(std::uint32_t node, const std::vector<float>& keys);
ChannelData turns(std::uint32_t node, const std::vector<Quat>& keys);
void addClip(ModelData& model, const std::string& name, std::vector<ChannelData> channels);

/// Holds the cube of that half size about a point.
Frustum viewAround(Vec3 center, float halfSize);
inline Frustum viewOfAll() { return viewAround({}, 1e9F); }
void clear(ChangeLog& log);

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 1e-4F);
/// The same rotation, of either sign, and of unit length.
testing::AssertionResult near(Quat actual, Quat expected, float tolerance = 1e-4F);
testing::AssertionResult near(const Box& actual, const Box& expected, float tolerance = 1e-4F);
/// The call throws an Error with that code, whose message holds the words.
testing::AssertionResult fails(const std::function<void()>& call, std::string_view words,
                               ErrorCode code = ErrorCode::kInvalidArgument);

}  // namespace sconce::fixtures
