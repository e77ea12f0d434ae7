#include "capi/collision.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

sconce_contact contactToC(const std::optional<Contact>& contact) {
  return contact ? sconce_contact{1, toC(contact->normal), contact->depth} : sconce_contact{};
}

sconce_impact impactToC(const std::optional<Impact>& impact) {
  return impact ? sconce_impact{1, impact->distance, toC(impact->normal)} : sconce_impact{};
}

template <class Use>
sconce_status withSolids(const sconce_solids* solids, Use use) noexcept {
  return attempt([&] { use(*required(solids, "the set of solids")->solids); });
}

}  // namespace

sconce_status sconce_contact_box(sconce_sphere sphere, sconce_box box, sconce_contact* contact) {
  return attempt([&] { out(contact) = contactToC(sconce::contact(fromC(sphere), fromC(box))); });
}

sconce_status sconce_contact_sphere(sconce_sphere sphere, sconce_sphere other, sconce_contact* contact) {
  return attempt([&] { out(contact) = contactToC(sconce::contact(fromC(sphere), fromC(other))); });
}

sconce_status sconce_raycast_box(sconce_ray ray, sconce_box box, float max_distance, sconce_impact* impact) {
  return attempt([&] { out(impact) = impactToC(raycast(fromC(ray), fromC(box), max_distance)); });
}

sconce_status sconce_raycast_sphere(sconce_ray ray, sconce_sphere sphere, float max_distance, sconce_impact* impact) {
  return attempt([&] { out(impact) = impactToC(raycast(fromC(ray), fromC(sphere), max_distance)); });
}

sconce_status sconce_solids_create(sconce_solids** solids) {
  return create(solids, [] { return sconce_solids{std::make_unique<Solids>()}; });
}

void sconce_solids_destroy(sconce_solids* solids) {
  if (solids != nullptr && solids->owned) delete solids;
}

sconce_status sconce_solids_add(sconce_solids* solids, sconce_solid solid, size_t* index) {
  return withSolids(solids, [&](Solids& s) {
    const std::size_t added = s.add(solidOf(solid));
    if (index != nullptr) *index = added;
  });
}

sconce_status sconce_solids_set(sconce_solids* solids, size_t index, sconce_solid solid) {
  return withSolids(solids, [&](Solids& s) { s.set(index, solidOf(solid)); });
}

sconce_status sconce_solids_set_enabled(sconce_solids* solids, size_t index, int enabled) {
  return withSolids(solids, [&](Solids& s) { s.setEnabled(index, enabled != 0); });
}

sconce_status sconce_solids_remove(sconce_solids* solids, size_t index) {
  return withSolids(solids, [&](Solids& s) { s.remove(index); });
}

int sconce_solids_contains(const sconce_solids* solids, size_t index) {
  return solids != nullptr && solids->solids->contains(index) ? 1 : 0;
}

sconce_status sconce_solids_contact(const sconce_solids* solids, sconce_sphere sphere, sconce_contact* contact) {
  return withSolids(solids, [&](const Solids& s) { out(contact) = contactToC(s.contact(fromC(sphere))); });
}

sconce_status sconce_solids_raycast(const sconce_solids* solids, sconce_ray ray, float max_distance,
                                    sconce_impact* impact) {
  return withSolids(solids, [&](const Solids& s) { out(impact) = impactToC(s.raycast(fromC(ray), max_distance)); });
}

sconce_status sconce_solids_sweep(const sconce_solids* solids, sconce_sphere sphere, sconce_vec3 motion,
                                  sconce_impact* impact) {
  return withSolids(solids, [&](const Solids& s) { out(impact) = impactToC(s.sweep(fromC(sphere), fromC(motion))); });
}

sconce_status sconce_solids_slide(const sconce_solids* solids, sconce_sphere sphere, sconce_vec3 motion,
                                  sconce_slide_result* result) {
  return withSolids(solids, [&](const Solids& s) {
    const SlideResult slid = s.slide(fromC(sphere), fromC(motion));
    out(result) = {toC(slid.center), toC(slid.normal.value_or(Vec3{}))};
  });
}
