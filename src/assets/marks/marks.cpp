#include "assets/marks/marks.hpp"

#include <zlib.h>

#include <algorithm>

#include <sconce/error.hpp>

#include "assets/marks/mark_table.hpp"
#include "core/emitter_presets.hpp"
#include "core/light_shape.hpp"

namespace sconce {
namespace {

template <class Enum>
Enum markedChoice(Json json, std::initializer_list<std::string_view> words, Enum first = {}) {
  return static_cast<Enum>(static_cast<int>(first) + (std::ranges::find(words, json.string()) - words.begin()));
}

/// The extras without a prefix that version 0.1.0's viewer wrote, and that a level may have imported. Other tools may
/// use the same names, so a value of the wrong kind or out of range is ignored.
void readPlainLightExtras(Json extras, LightDesc& light, Flicker& flicker) {
  const auto take = [](auto& field, double most, const auto& read) {
    try {
      if (const auto value = read(); static_cast<double>(value) >= 0 && static_cast<double>(value) <= most)
        field = value;
    } catch (const Error&) {
      return;
    }
  };
  take(light.sourceRadius, 1e6, [&] { return extras["source_radius"].number(); });
  take(light.castsShadow, 1, [&] { return !extras["casts_shadow"] || isTicked(extras["casts_shadow"]); });
  const Json given = extras["flicker"];
  if (!given.isObject()) return;
  take(flicker.depth, 1, [&] { return given["depth"].number(); });
  take(flicker.frequency, 1e6, [&] { return given["frequency"].number(flicker.frequency); });
  take(flicker.seed, 0x1p32, [&] { return given["seed"].whole(); });
}

void readLight(Json extras, LightDesc& light, Marks& marks) {
  readPlainLightExtras(extras, light, marks.flicker);
  if (const Json type = extras["sconce_light"]) light.type = markedChoice<LightType>(type, {"point", "spot", "sun"});
  light.intensity = extras["sconce_intensity"].number(light.intensity);
  if (const Json shape = extras["sconce_shape"]) {
    light.type = markedChoice(shape, {"rectangle", "disc", "tube", "sphere"}, LightType::kRectangle);
    light.size = numbersOr(extras["sconce_size"], light.size);
    // Unless its nits are marked, it keeps the candela that the light has, and other programs show.
    light.intensity = extras["sconce_nits"].number(std::min(light.intensity / candelaPerUnit(light), 1e15F));
  }
  light.color = numbersOr(extras["sconce_color"], light.color);
  light.range = extras["sconce_range"].number(light.range);
  const Vec2 cone = numbersOr(extras["sconce_cone"], Vec2{light.innerCone, light.outerCone});
  light.outerCone = std::min(cone.y, std::numbers::pi_v<float> / 2);
  light.innerCone = std::min(cone.x, light.outerCone);
  light.sourceRadius = extras["sconce_radius"].number(light.sourceRadius);
  light.fogScale = extras["sconce_fog_scale"].number(1);
  light.castsShadow = light.castsShadow && marks.castsShadow;
  marks.flicker = {extras["sconce_flicker"].number(marks.flicker.depth),
                   extras["sconce_flicker_rate"].number(marks.flicker.frequency),
                   extras["sconce_flicker_seed"].whole(marks.flicker.seed)};
  if (light.type == LightType::kPoint || light.type == LightType::kSpot)
    marks.pattern = extras["sconce_pattern"].string();
}

Fog readFog(Json extras) {
  const Fog plain;
  return {markedChoice<FogShape>(extras["sconce_fog"], {"box", "sphere"}),
          extras["sconce_fog_density"].number(plain.density),
          numbersOr(extras["sconce_fog_albedo"], plain.albedo),
          extras["sconce_fog_softness"].number(plain.softness),
          extras["sconce_fog_noise"].number(plain.noise),
          extras["sconce_fog_noise_size"].number(plain.noiseSize),
          numbersOr(extras["sconce_fog_drift"], plain.drift)};
}

EmitterDesc readEmitter(Json extras, std::uint32_t seed) {
  EmitterDesc desc =
      scaledPreset(markedChoice<EmitterPreset>(extras["sconce_particles"], {"fire", "smoke", "sparks", "dust"}),
                   extras["sconce_particles_scale"].number(1));
  desc.seed = seed;
  desc.rate = extras["sconce_particles_rate"].number(desc.rate);
  const float brightness = extras["sconce_particles_brightness"].number(1);
  for (ParticleKey& key : desc.look.keys) {
    for (float* nits : {&key.emissive.r, &key.emissive.g, &key.emissive.b}) *nits *= brightness;
  }
  return desc;
}

void readDecal(Json extras, Marks& marks) {
  const Json decal = extras["sconce_decal"];
  if (decal.isString()) marks.decalMaterial = decal.string();
  if (decal.isString() ? marks.decalMaterial.empty() : !isTicked(decal)) return;
  marks.decal =
      DecalDesc{extras["sconce_decal_opacity"].number(1), static_cast<int>(extras["sconce_decal_order"].number())};
  marks.meshHidden = true;
}

}  // namespace

bool mayHaveMarks(std::string_view extras, bool hasLight) {
  return extras.starts_with('{') && (hasLight || extras.find(kMarkPrefix) != std::string_view::npos);
}

Marks readMarks(Json extras, const LightDesc* light, std::string_view name) {
  for (const auto& [key, value] : extras.members()) {
    if (!key.starts_with(kMarkPrefix)) continue;
    if (const ValueRule* rule = findRule(objectMarks(), key.substr(kMarkPrefix.size()))) rule->check(value);
  }
  Marks marks{.meshHidden = isTicked(extras["sconce_deleted"])};
  if (marks.meshHidden) return marks;
  marks.hidden = isTicked(extras["sconce_hidden"]) || isTicked(extras["sconce_collision_only"]);
  marks.castsShadow = !isTicked(extras["sconce_no_shadow"]);
  marks.shadowOnly = isTicked(extras["sconce_shadow_only"]);
  marks.material = extras["sconce_material"].string();

  const auto seed = static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size()));
  if (light != nullptr || extras["sconce_light"] || extras["sconce_shape"]) {
    if (extras["sconce_flicker"]) marks.flicker.seed = seed;
    readLight(extras, marks.light.emplace(light != nullptr ? *light : LightDesc()), marks);
  }
  if (extras["sconce_fog"]) marks.fog = readFog(extras);
  if (extras["sconce_particles"]) marks.emitter = readEmitter(extras, seed);
  readDecal(extras, marks);
  return marks;
}

}  // namespace sconce
