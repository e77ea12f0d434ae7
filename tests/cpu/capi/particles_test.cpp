#include "support/c_api.hpp"

namespace sconce::test {
namespace {

TEST_F(CApi, EmittersAreThoseOfCpp) {
  sconce_emitter_desc desc;
  SCONCE_DEFAULTS(emitter_desc, &desc);
  EXPECT_EQ(fromC<Emitter>(scene, get(sconce_emitter_add, &desc, nullptr)).desc(), EmitterDesc());
  const sconce_handle emitter = list(sconce_list_emitters).at(0);
  for (int32_t preset = 0; preset <= SCONCE_EMITTER_PRESET_DUST; ++preset) {
    ASSERT_OK(sconce_emitter_preset(preset, 2, &desc));
    ASSERT_OK(sconce_emitter_set(scene, emitter, &desc));
    EXPECT_EQ(fromC<Emitter>(scene, emitter).desc(), emitterPreset(EmitterPreset{preset}, 2));
  }
  ASSERT_OK(sconce_emitter_set(scene, emitter, nullptr));
  ASSERT_OK(sconce_emitter_get(scene, emitter, &desc));
  EXPECT_EQ(desc.key_count, 1U);
  const std::array<sconce_particle, 2> particles{};
  ASSERT_OK(sconce_emitter_burst(scene, emitter, 5));
  ASSERT_OK(sconce_emitter_set_particles(scene, emitter, particles.data(), particles.size()));
  EXPECT_EQ(get<size_t>(sconce_emitter_particle_count, emitter), 7U);
  EXPECT_EQ(sconce_kind_of(scene, emitter), SCONCE_KIND_EMITTER);
  desc.key_count = 9;
  EXPECT_REFUSED(sconce_emitter_set(scene, emitter, &desc), "key_count");
  EXPECT_REFUSED(sconce_emitter_set_particles(scene, emitter, nullptr, 1), "particles");
}

TEST_F(CApi, DecalsAreThoseOfCpp) {
  const sconce_handle material = toC(fromC(scene).addMaterial()),
                      node = toC(fromC(scene).addNode({.position = {1, 0, 0}}));
  sconce_decal_desc desc{sizeof(desc), 0.5F, 3, 6, 0.1F, 0.2F, 0.3F, 0.4F, 0, 1, 2, 9, 4};
  const sconce_handle decal = get(sconce_decal_add, material, nullptr, &desc);
  EXPECT_EQ(fromC<Decal>(scene, decal).desc(), (DecalDesc{0.5F, 3, 6, 0.1F, 0.2F, 0.3F, 0.4F, false, 1, 2, 9, 4}));
  ASSERT_OK(sconce_decal_set(scene, decal, nullptr));
  ASSERT_OK(sconce_decal_get(scene, decal, &desc));
  EXPECT_EQ(desc.opacity, 1);
  EXPECT_EQ(get(sconce_decal_get_material, decal), material);
  ASSERT_OK(sconce_attach_in_place(scene, decal, node));
  EXPECT_EQ(fromC<Decal>(scene, decal).transform().position.x, -1);
  EXPECT_EQ(sconce_kind_of(scene, decal), SCONCE_KIND_DECAL);
  ASSERT_OK(sconce_remove(scene, node));
  EXPECT_TRUE(list(sconce_list_decals).empty());
}

}  // namespace
}  // namespace sconce::test
