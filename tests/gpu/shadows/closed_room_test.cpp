#include <algorithm>
#include <random>

#include "gpu/support/gpu_test.hpp"
#include "gpu/support/ray_tracing.hpp"

namespace sconce::test {
namespace {

/// A convex polygon. The faces of a room can all be seen from the origin, which is inside it.
using Face = std::vector<glm::vec3>;
using Faces = std::vector<Face>;

/// Its walls and ceiling, and its floor at y = -1 if it has one.
Faces prismOver(const std::vector<glm::vec2>& outline, bool floor) {
  Faces faces;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const glm::vec2 a = outline[i], b = outline[(i + 1) % outline.size()];
    faces.push_back({{a.x, -1, a.y}, {b.x, -1, b.y}, {b.x, 1, b.y}, {a.x, 1, a.y}});
    faces.push_back({{0, 1, 0}, {a.x, 1, a.y}, {b.x, 1, b.y}});
    if (floor) faces.push_back({{0, -1, 0}, {a.x, -1, a.y}, {b.x, -1, b.y}});
  }
  return faces;
}

Faces tetrahedron(bool floor) {
  const glm::vec3 a(2, -1, 0), b(-1, -1, 2), c(-1, -1, -2), top(0, 2, 0);
  Faces faces{{a, b, top}, {b, c, top}, {c, a, top}};
  if (floor) faces.push_back({a, b, c});
  return faces;
}

Faces denseSphere() {
  const MeshDesc mesh = sphereMesh(1, 24);
  Faces faces;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t j) { return toGlm(mesh.positions[mesh.indices[i + j]]); };
    if (corner(0) != corner(2) && corner(1) != corner(2) && corner(0) != corner(1))
      faces.push_back({corner(0), corner(1), corner(2)});
  }
  return faces;
}

/// By its winding.
glm::vec3 normalOfFace(const Face& face) { return glm::normalize(glm::cross(face[1] - face[0], face[2] - face[0])); }

/// Metres from the origin to its plane.
float distanceOfFace(const Face& face) { return std::abs(glm::dot(normalOfFace(face), face[0])); }

/// Scaled about the origin, and then given relative to `pivot`.
void appendFace(MeshDesc& mesh, Face face, bool inwards, bool smooth, float scale = 1, glm::vec3 pivot = {}) {
  if ((glm::dot(normalOfFace(face), face[0]) < 0) != inwards) std::ranges::reverse(face);
  for (std::size_t i = 2; i < face.size(); ++i) {
    for (const glm::vec3 corner : {face[0], face[i - 1], face[i]}) {
      mesh.positions.push_back(fromGlm(corner * scale - pivot));
      if (smooth) mesh.normals.push_back(fromGlm(glm::normalize(inwards ? -corner : corner)));
    }
  }
}

int litPixels(const HdrImage& image) {
  int count = 0;
  for (int i = 0; i < image.size.width * image.size.height; ++i) count += at(image, {i, 0}) != glm::vec3(0);
  return count;
}

class ClosedRooms : public GpuTest {
 protected:
  /// No pixel has any light, though some would if nothing cast a shadow.
  void expectDark() {
    EXPECT_EQ(litPixels(draw()), 0);
    for (const Instance& instance : scene.instances()) instance.setCastsShadow(false);
    EXPECT_GT(litPixels(draw()), 0);
    for (const Instance& instance : scene.instances()) instance.setCastsShadow(true);
  }

  void clear() {
    for (const Instance& instance : scene.instances()) instance.remove();
    for (const Light& light : scene.lights()) light.remove();
  }

  Light addSun(Vec3 towards, float radius = 0) {
    return scene.addLight(
        {.type = LightType::kDirectional, .transform = lookAt(towards, {}), .intensity = 1e4F, .sourceRadius = radius});
  }

  /// Every pixel has all the light that it would have with no shadows.
  void expectUnshadowed() {
    const HdrImage open = drawTwin("shadows=off");
    EXPECT_GT(litPixels(open), size.width * size.height / 2);
    EXPECT_TRUE(samePicture(draw(), open));
  }
};

TEST_F(ClosedRooms, AreDarkHoweverThinTheirWalls) {
  size = {160, 90};
  camera.setLens({.verticalFov = 1.2F});
  camera.setTransform({{-1, 1.6F, -1}, rotationAbout({0, 1, 0}, -2)});
  for (const auto& [half, wall] : {std::pair(2.F, 0.F), {2.F, 0.01F}, {2.F, 0.05F}, {20.F, 0.2F}}) {
    SCOPED_TRACE(testing::Message() << "walls of " << wall << " m");
    const Vec3 low{-half, 0, -half}, high{half, 3, half}, thickness{wall, wall, wall};
    MeshDesc shell = roomMesh(low, high);
    if (wall > 0) append(shell, boxMesh(low - thickness, high + thickness));
    add(shell, kMatte, {.rotation = rotationAbout({0, 1, 0}, 0.3F)});
    const Light sun = addSun({-0.904F, 0.296F, -0.309F});
    expectDark();
    sun.remove();
    for (int i = 0; i < 12; ++i) {
      const float angle = 30 * kDegree * i;
      addPointLight({1.6F * half * std::cos(angle), 2 + 2 * std::sin(5 * angle), 1.6F * half * std::sin(angle)}, 1000,
                    30);
    }
    expectDark();
    clear();
  }
}

TEST_F(ClosedRooms, APlaneWallPartsLightFromDarkSeenFromAbove) {
  // The camera sees through the back of the ceiling.
  size = {96, 64};
  add(roomMesh({-4, 0, -2}, {4, 3, 2}));
  addQuad({0, 1.5F, 0}, {0, 0, 2}, {0, 1.5F, 0});
  const Light lamp = addPointLight({}, 100, 30);
  for (const Vec3 place : {Vec3{-2, 2, 0}, Vec3{-0.02F, 2.95F, 1}, Vec3{-3.5F, 0.2F, -1.5F}}) {
    lamp.setPosition(place);
    for (const float height : {0.5F, 3.9F, 40.F}) {
      lookDown({0, 20, 0}, height);
      const HdrImage image = draw(), open = drawTwin("shadows=off");
      HdrImage expected = open;
      for (int i = 0; i < 3 * size.width * size.height; ++i) {
        if (i / 3 % size.width < size.width / 2) continue;
        ASSERT_EQ(image.rgb[i], 0) << "pixel " << i / 3 << " of a view of " << height << " m";
        expected.rgb[i] = 0;
      }
      EXPECT_GT(meanOf(expected), 0);
      EXPECT_TRUE(samePicture(image, expected)) << "a view of " << height << " m";
    }
  }
}

TEST_F(ClosedRooms, NoLampShinesThroughASharedWall) {
  size = {97, 55};
  addBox({-5, -0.2F, -5}, {5, 0, 25});
  addBox({-5, 3, -5}, {5, 3.2F, 25});
  for (const float x : {-5.F, 4.8F}) addBox({x, 0, -5}, {x + 0.2F, 3, 25});
  for (const float z : {-5.F, -0.2F, 24.8F}) addBox({-5, 0, z}, {5, 3, z + 0.2F});
  const auto expectDarkFromAfarAndNear = [&] {
    for (const float z : {20.F, 2.F}) {
      look({1, 1.6F, z}, {0, 1.5F, 0});
      expectDark();
    }
  };

  const Light lamp = addPointLight({0, 2.95F, -1}, 1000, 40);
  expectDarkFromAfarAndNear();
  lamp.setPosition({0, 1.5F, -1.2F});
  lamp.setSourceRadius(0.4F);
  expectDarkFromAfarAndNear();
  lamp.remove();

  configure("shadow_memory_mb=8");
  for (int i = 0; i < 700; ++i) {
    const int row = i / 10 % 7, layer = i / 70;
    addPointLight({i % 10 - 4.5F, 0.2F + row * 0.45F, -0.3F - layer * 0.1F}, 10, 3);
  }
  expectDarkFromAfarAndNear();
}

TEST_F(ClosedRooms, ALitCornerHasNoSeamAndNoAcne) {
  size = {97, 73};
  const Transform turned{{30, 2, -50}, rotationAbout({0.2F, 1, 0.1F}, 0.7F)};
  const Instance room = add(roomMesh({-2, -1.5F, -2}, {2, 1.5F, 2}), kMatte, turned);
  const auto inRoom = [&](glm::vec3 p) { return fromGlm(glm::vec3(toGlm(room.worldMatrix()) * glm::vec4(p, 1))); };
  const Light lamp = addPointLight({}, 100, 30);
  for (const char* detail : {"shadow_detail=0.1", "shadow_detail=1"}) {
    configure(detail);
    for (const glm::vec3 place : {glm::vec3(0.3F, 0, 0.5F), glm::vec3(1.9F, 1.45F, -1)}) {
      lamp.setPosition(inRoom(place));
      for (const float share : {-0.9F, 0.9F}) {
        SCOPED_TRACE(testing::Message() << detail << ", lamp at " << place.x << ", eye at " << share);
        look(inRoom(glm::vec3(-2, -1.5F, -2) * share), inRoom({-2, -1.5F, -2}));
        expectUnshadowed();
      }
    }
  }
}

TEST_F(ClosedRooms, ASunlitCornerOfBlocksHasNoSeamAndNoAcne) {
  size = {97, 73};
  addFloor(20);
  addBox({-0.2F, 0, -0.2F}, {0, 9, 9});
  addBox({0, 0, -0.2F}, {9, 9, 0});
  const Light sun = addSun({0, 1, 0});
  for (const Vec3 towards : {Vec3{1, 1, 1}, Vec3{1, 0.1F, 0.3F}, Vec3{0.05F, 1, 0.4F}}) {
    sun.setTransform(lookAt(towards, {}));
    for (const float distance : {0.2F, 3.F}) {
      // A little aside, or pixels would lie on the very edges, where either surface may win.
      look(Vec3{1, 0.8F, 0.9F} * distance, Vec3{0.013F, 0.005F, 0} * distance);
      expectUnshadowed();
    }
  }
}

TEST_F(ClosedRooms, ACoarseSmoothBallHasNoStepsAtItsTerminator) {
  size = {128, 128};
  add(sphereMesh(1, 6));
  camera.setLens({.verticalFov = 0.6F});
  look({0, 0, 4}, {});
  const auto steepest = [](const HdrImage& image) {
    float most = 0;
    // Clear of the outline.
    for (int y = 32; y < 96; ++y) {
      for (int x = 32; x < 96; ++x) {
        const float here = at(image, {x, y}).g;
        most = std::max({most, std::abs(at(image, {x + 1, y}).g - here), std::abs(at(image, {x, y + 1}).g - here)});
      }
    }
    return most;
  };
  const Vec3 towards{0.864F, 0.432F, 0.259F};
  const Light sun = addSun(towards);
  EXPECT_LT(steepest(draw()), 2 * steepest(drawTwin("shadows=off")));
  sun.remove();
  addPointLight(towards * 8, 100, 30);
  EXPECT_LT(steepest(draw()), 2 * steepest(drawTwin("shadows=off")));
}

TEST_F(ClosedRooms, ALightGetsAWitnessWhicheverPartOfATileItLights) {
  size = {128, 128};
  look({0, 0, 0}, {0, 0, -1});
  // Slats a third of a tile wide, each at another place in its tile. A lintel shadows the wall behind them.
  for (int i = -3; i <= 3; ++i) addQuad({0.31F * static_cast<float>(i), 0, -2}, {0.05F, 0, 0}, {0, 2, 0});
  addQuad({0, 3.3F, -2}, {4, 0, 0}, {0, 2, 0});
  addQuad({0, 0, -20}, {20, 0, 0}, {0, 20, 0});
  addPointLight({0, 3, 0}, 10, 10);
  const HdrImage image = draw();
  EXPECT_TRUE(sameButForEdges(image, traceRays(scene, camera, size), 1));
  // With no witness each lit pixel, a quarter of all, would trace a ray.
  EXPECT_LT(statistics().shadowRays, size.width * size.height / 100U);
}

TEST_F(ClosedRooms, ASunsShadowIsAsSharpUnderAnyLens) {
  size = {97, 73};
  addFloor(400);
  addBox({-0.1F, 0, -0.1F}, {0.1F, 1.5F, 0.1F});
  addSun({-1, 1, 0.3F});
  const Vec3 target{0.6F, 0.3F, 0}, back{0, 0.8F, 0.6F};
  const auto expectSharp = [&] {
    HdrImage image = draw();
    EXPECT_TRUE(sameButForEdges(image, traceRays(scene, camera, size), 1));
    // Coarse pages would leave the whole shadow to rays.
    EXPECT_LT(statistics().shadowRays, size.width * size.height / 8U);
    return image;
  };
  for (const float degrees : {60.F, 15.F, 6.F}) {
    SCOPED_TRACE(degrees);
    camera.setLens({.verticalFov = degrees * kDegree});
    look(target + back * (1.5F / std::tan(degrees * kDegree / 2)), target);
    expectSharp();
  }

  camera.setLens({.projection = Projection::kOrthographic, .height = 3, .farPlane = 200});
  look(target + back * 4, target);
  const HdrImage near = expectSharp();
  look(target + back * 100, target);
  EXPECT_TRUE(samePicture(expectSharp(), near, kSliverPixels));
}

TEST_F(ClosedRooms, ASunsShadowIsSharpOnAGroundOfAHundredKilometres) {
  size = {97, 73};
  addFloor(1e5F);
  for (const float x : {-0.2F, 0.1F}) addBox({x, 0, x}, {x + 0.1F, 0.1F, x + 0.1F});
  addSun({-1, 1, 0.3F});
  look({0.1F, 0.5F, 0.4F}, {});
  const HdrImage image = draw();
  EXPECT_EQ(luxAt(image, {0.24F, 0, 0.13F}), 0);
  EXPECT_TRUE(sameButForEdges(image, traceRays(scene, camera, size), 1));

  // Open ground, in pixels as small as those of a large picture.
  camera.setLens({.verticalFov = 0.05F});
  for (const Vec3 eye : {Vec3{0.1F, 0.5F, 0.4F}, Vec3{-0.7F, 0.3F, 0.9F}, Vec3{-1, 1, 0.2F}}) {
    look(eye, {-0.4F, 0, 0.3F});
    expectUnshadowed();
  }
}

class RandomRooms : public ClosedRooms {
 protected:
  enum class Lamps { kHard, kSoft, kCrowd };

  void expectDarkRooms(unsigned firstSeed, unsigned count, Lamps lamps, const std::string& settings = "") {
    for (unsigned seed = firstSeed; seed < firstSeed + count; ++seed) {
      SCOPED_TRACE(testing::Message() << "seed " << seed);
      random_.seed(seed);
      configure(settings + (below(4) == 0 ? " shadow_memory_mb=8" : ""));
      buildRoom(seed % 6);
      // Static casters and dynamic ones take different paths.
      if (seed % 5 == 0) settle();
      addLights(lamps);
      if (lamps == Lamps::kHard && below(4) == 0) {
        add(sphereMesh(0.2F * clearance_, 6), {.roughness = 0.3F, .transmission = 0.5F},
            {inWorld(anyWay() * 0.6F * clearance_)});
      }
      lookAround();
      EXPECT_EQ(litPixels(draw()), 0);
      lookAround();
      expectDark();
      clear();
    }
  }

 private:
  float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() % 65536) / 65536; }
  float spread(float low, float high) { return low * std::pow(high / low, between(0, 1)); }
  unsigned below(std::size_t count) { return random_() % count; }
  glm::vec3 anyWay() { return glm::normalize(glm::vec3{between(-1, 1), between(-1, 1), between(-1, 1)}); }
  [[nodiscard]] Vec3 inWorld(glm::vec3 point) const {
    return place_.position + fromGlm(toGlm(place_.rotation) * point);
  }

  Faces facesOf(unsigned shape, bool floor) {
    if (shape == 0) return prismOver({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, floor);
    if (shape == 1) return prismOver({{-1, -0.4F}, {between(2, 6), 0}, {-1, 0.4F}}, floor);
    if (shape == 2)
      return prismOver({{-0.5F, -0.5F}, {2, -0.5F}, {2, 0.5F}, {0.5F, 0.5F}, {0.5F, 2}, {-0.5F, 2}}, floor);
    if (shape == 3) return tetrahedron(floor);
    if (shape == kSphere) return denseSphere();
    std::vector<glm::vec2> outline(3 + below(6));
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const float angle = 360 * kDegree * (i + between(0, 0.2F)) / outline.size();
      outline[i] = {std::cos(angle), std::sin(angle)};
    }
    return prismOver(outline, floor);
  }

  void buildRoom(unsigned shape) {
    const bool grounded = shape != kSphere && below(3) == 0, separate = shape != kSphere && below(3) == 0;
    const bool smooth = shape == kSphere && below(2) == 0;
    const glm::vec3 halfSize = spread(0.5F, 30) * glm::vec3{between(0.5F, 1), between(0.3F, 1), between(0.5F, 1)};
    faces_ = facesOf(shape, !grounded);
    clearance_ = halfSize.y;
    for (Face& face : faces_) {
      for (glm::vec3& corner : face) corner *= halfSize;
      clearance_ = std::min(clearance_, distanceOfFace(face));
    }
    outerScale_ = below(2) == 0 ? 1 : 1 + spread(0.001F, 0.3F) / clearance_;
    place_.position = fromGlm(anyWay() * spread(1, 2000));
    place_.rotation = rotationAbout(grounded ? Vec3{0, 1, 0} : fromGlm(anyWay()), below(4) == 0 ? 0 : between(0, 7));

    const Material material = addMaterial();
    MeshDesc whole;
    for (const Face& face : faces_) {
      if (outerScale_ > 1) appendFace(whole, face, false, smooth, outerScale_);
      MeshDesc piece;
      const glm::vec3 pivot = separate ? (face[0] + face[2]) / 2.F : glm::vec3(0);
      appendFace(separate ? piece : whole, face, true, smooth, 1, pivot);
      if (separate) scene.addInstance(addMesh(piece), material, {inWorld(pivot), place_.rotation});
    }
    if (!whole.positions.empty()) scene.addInstance(addMesh(whole), material, place_);
    if (grounded) addFloor(spread(400, 4000)).setPosition(inWorld({0, -halfSize.y, 0}));
  }

  void addLights(Lamps lamps) {
    const bool soft = lamps == Lamps::kSoft, crowd = lamps == Lamps::kCrowd;
    for (int i = 0; i < (crowd ? 0 : 2); ++i) addSun(fromGlm(anyWay()), soft ? spread(0.005F, 0.1F) : 0);
    for (int i = 0; i < (crowd ? 60 : 6); ++i) {
      // Beyond a face, and often beyond an edge.
      const Face& face = faces_[below(faces_.size())];
      const glm::vec3 onEdge = glm::mix(face[1], face[2], between(0, 1));
      const glm::vec3 onFace = glm::mix(onEdge, face[0], below(2) == 0 ? 0 : between(0, 1)) * outerScale_;
      const float gap = spread(0.02F, 3);
      scene.addLight({.type = below(3) == 0 ? LightType::kSpot : LightType::kPoint,
                      .transform = lookAt(inWorld(onFace * (1 + gap)), place_.position),
                      .intensity = 1e4F,
                      .range = crowd ? 0 : 20 * glm::length(onFace),
                      .outerCone = between(0.5F, 1.5F),
                      .sourceRadius = soft ? between(0, 0.9F) * gap * clearance_ : 0});
    }
  }

  /// At a corner, from near the middle.
  void lookAround() {
    const Face& face = faces_[below(faces_.size())];
    look(inWorld(anyWay() * 0.3F * clearance_), inWorld(face[1]));
    const Projection projection = below(4) == 0 ? Projection::kOrthographic : Projection::kPerspective;
    camera.setLens({projection, spread(0.1F, 2.2F), between(0.1F, 0.7F) * clearance_, 0.02F * clearance_, 1000});
  }

  static constexpr unsigned kSphere = 4;

  std::mt19937 random_;
  Faces faces_;
  Transform place_;
  float clearance_ = 0;   // From the origin to the nearest face.
  float outerScale_ = 1;  // Of the walls' outsides.
};

TEST_F(RandomRooms, AreDarkUnderSunsAndLamps) { expectDarkRooms(0, 36, Lamps::kHard); }
TEST_F(RandomRooms, AreDarkWithBounceLightUnderASky) { expectDarkRooms(3000, 18, Lamps::kHard, "gi=on ambient=1000"); }
TEST_F(RandomRooms, AreDarkInFog) { expectDarkRooms(4000, 18, Lamps::kHard, "fog_density=0.05"); }
TEST_F(RandomRooms, AreDarkUnderWideSources) { expectDarkRooms(1000, 18, Lamps::kSoft); }
TEST_F(RandomRooms, AreDarkInACrowdOfLampsWithNoRange) { expectDarkRooms(2000, 12, Lamps::kCrowd); }

}  // namespace
}  // namespace sconce::test
