#include "assets/gltf/marks.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

#include "assets/text.hpp"
#include "core/emitter_presets.hpp"
#include "core/light_shape.hpp"

namespace sconce::gltf {
namespace {

float markedNumber(Json json, float fallback, float least, float most) {
  const float value = json.number(fallback);
  if (value >= least && value <= most) return value;
  std::ostringstream cause;
  cause << "it must be from " << least << " to " << most;
  json.fail(cause.str());
}

/// One number stands for all.
template <std::size_t N>
std::array<float, N> markedNumbers(Json json, float fallback, float least, float most) {
  std::array<float, N> values{};
  const std::vector<Json> items = json.isArray() ? json.items() : std::vector(N, json);
  // Blender gives a colour an alpha.
  if (items.size() < N) json.fail("it must have " + std::to_string(N) + " numbers");
  for (std::size_t i = 0; i < N; ++i) values[i] = markedNumber(items[i], fallback, least, most);
  return values;
}

std::size_t markedChoice(Json json, std::initializer_list<std::string_view> words) {
  const auto* const found = std::ranges::find(words, json.string());
  if (found != words.end()) return found - words.begin();
  std::string list;
  for (const std::string_view word : words) list += (list.empty() ? "" : ", ") + std::string(word);
  json.fail(inQuotes(json.string()) + " is none of " + list);
}

/// Unless its nits are marked, it keeps the candela that the light has, and other programs show.
void readShape(Json extras, LightDesc& light) {
  constexpr float kBrightest = 1e15F;
  const std::size_t shape = markedChoice(extras["sconce_shape"], {"rectangle", "disc", "tube", "sphere"});
  light.type = static_cast<LightType>(static_cast<std::size_t>(LightType::kRectangle) + shape);
  light.size = std::bit_cast<Vec2>(markedNumbers<2>(extras["sconce_size"], 1, 1e-4F, 1e4F));
  light.intensity =
      markedNumber(extras["sconce_nits"], std::min(light.intensity / candelaPerUnit(light), kBrightest), 0, kBrightest);
  if (extras["sconce_color"])
    light.color = std::bit_cast<Color>(markedNumbers<3>(extras["sconce_color"], 1, 0, kBrightest));
}

}  // namespace

std::optional<Fog> readFogMarks(Json extras) {
  if (!extras.isObject() || !extras["sconce_fog"]) return std::nullopt;
  const Fog plain;
  return Fog{static_cast<FogShape>(markedChoice(extras["sconce_fog"], {"box", "sphere"})),
             markedNumber(extras["sconce_fog_density"], plain.density, 0, 1e9F),
             std::bit_cast<Color>(markedNumbers<3>(extras["sconce_fog_albedo"], 1, 0, 1)),
             markedNumber(extras["sconce_fog_softness"], plain.softness, 0, 1),
             markedNumber(extras["sconce_fog_noise"], plain.noise, 0, 1),
             markedNumber(extras["sconce_fog_noise_size"], plain.noiseSize, 1e-3F, 1e6F),
             std::bit_cast<Vec3>(markedNumbers<3>(extras["sconce_fog_drift"], 0, -1e6F, 1e6F))};
}

std::shared_ptr<const EmitterDesc> readParticleMarks(Json extras, std::uint32_t seed) {
  if (!extras.isObject() || !extras["sconce_particles"]) return nullptr;
  const std::size_t preset = markedChoice(extras["sconce_particles"], {"fire", "smoke", "sparks", "dust"});
  EmitterDesc desc =
      scaledPreset(static_cast<EmitterPreset>(preset),
                   markedNumber(extras["sconce_particles_scale"], 1, kSmallestPresetScale, kLargestPresetScale));
  desc.seed = seed;
  desc.rate = markedNumber(extras["sconce_particles_rate"], desc.rate, 0, 1e8F);
  const float brightness = markedNumber(extras["sconce_particles_brightness"], 1, 0, 1e9F);
  for (ParticleKey& key : desc.look.keys) {
    for (float* nits : {&key.emissive.r, &key.emissive.g, &key.emissive.b}) *nits *= brightness;
  }
  return std::make_shared<const EmitterDesc>(std::move(desc));
}

void readLightMarks(Json extras, NodeData& node, ModelData& model) {
  if (!extras.isObject() || !(extras["sconce_shape"] || (node.light != kNone && extras["sconce_fog_scale"]))) return;
  LightDesc light = node.light != kNone ? model.lights[node.light] : LightDesc();
  if (extras["sconce_shape"]) readShape(extras, light);
  light.fogScale = markedNumber(extras["sconce_fog_scale"], 1, 0, 1e6F);
  node.light = static_cast<std::uint32_t>(model.lights.size());
  model.lights.push_back(std::move(light));
}

}  // namespace sconce::gltf
