#include "assets/marks/mark_table.hpp"

#include <algorithm>
#include <numbers>
#include <sstream>

#include "assets/text.hpp"
#include "core/emitter_presets.hpp"

namespace sconce {
namespace {

using Kind = ValueRule::Kind;

constexpr float kBrightest = 1e15F;

constexpr ValueRule numbers(std::string_view name, std::size_t count, float least, float most) {
  return {name, Kind::kNumbers, count, least, most};
}
constexpr ValueRule choice(std::string_view name, std::string_view choices) {
  return {.name = name, .kind = Kind::kChoice, .choices = choices};
}

constexpr auto kObjectMarks = std::to_array<ValueRule>({
    {"hidden"},
    {"deleted"},
    {"collision_only"},
    {"no_shadow"},
    {"shadow_only"},
    {"material", Kind::kText},
    choice("light", "point, spot, sun"),
    choice("shape", "rectangle, disc, tube, sphere"),
    numbers("size", 2, 1e-4F, 1e4F),
    numbers("intensity", 1, 0, kBrightest),
    numbers("nits", 1, 0, kBrightest),
    numbers("color", 3, 0, kBrightest),
    numbers("range", 1, 0, 1e9F),
    numbers("cone", 2, 0, std::numbers::pi_v<float> / 2 + 1e-4F),
    numbers("radius", 1, 0, 1e6F),
    numbers("flicker", 1, 0, 1),
    numbers("flicker_rate", 1, 0, 1e6F),
    {"flicker_seed", Kind::kWhole},
    {"pattern", Kind::kText},
    numbers("fog_scale", 1, 0, 1e6F),
    choice("fog", "box, sphere"),
    numbers("fog_density", 1, 0, 1e9F),
    numbers("fog_albedo", 3, 0, 1),
    numbers("fog_softness", 1, 0, 1),
    numbers("fog_noise", 1, 0, 1),
    numbers("fog_noise_size", 1, 1e-3F, 1e6F),
    numbers("fog_drift", 3, -1e6F, 1e6F),
    choice("particles", "fire, smoke, sparks, dust"),
    numbers("particles_scale", 1, kMinPresetScale, kMaxPresetScale),
    numbers("particles_rate", 1, 0, 1e8F),
    numbers("particles_brightness", 1, 0, 1e9F),
    {"decal", Kind::kTickOrText},
    numbers("decal_opacity", 1, 0, 1),
    numbers("decal_order", 1, -1e6F, 1e6F),
});

constexpr auto kLevelMarks = std::to_array<ValueRule>({{"room", Kind::kText},
                                                       {"enemies", Kind::kWhole},
                                                       {"start"},
                                                       {"door", Kind::kText},
                                                       {"to", Kind::kText},
                                                       {"solid"}});

}  // namespace

void ValueRule::check(Json value) const {
  if (kind == Kind::kTick || (kind == Kind::kTickOrText && !value.isString())) {
    isTicked(value);
  } else if (kind == Kind::kWhole) {
    std::ignore = value.whole();
  } else if (kind == Kind::kNumbers) {
    const std::vector<Json> items = count > 1 && value.isArray() ? value.items() : std::vector(count, value);
    // Blender gives a colour an alpha.
    if (items.size() != count && !(count == 3 && items.size() == 4))
      value.fail("it must have " + std::to_string(count) + " numbers");
    for (const Json item : std::span(items).first(count)) {
      if (item.number() >= least && item.number() <= most) continue;
      std::ostringstream cause;
      cause << "it must be from " << least << " to " << most;
      item.fail(cause.str());
    }
  } else if (const std::string word(value.string()); kind == Kind::kChoice) {
    const bool listed = (", " + std::string(choices) + ",").find(", " + word + ",") != std::string::npos;
    if (!listed || word.find(',') != std::string::npos)
      value.fail(inQuotes(word) + " is none of " + std::string(choices));
  }
}

std::span<const ValueRule> objectMarks() { return kObjectMarks; }
std::span<const ValueRule> levelMarks() { return kLevelMarks; }

const ValueRule* findRule(std::span<const ValueRule> rules, std::string_view name) {
  const auto found = std::ranges::find(rules, name, &ValueRule::name);
  return found == rules.end() ? nullptr : &*found;
}

std::string namesOf(std::span<const ValueRule> rules, std::string_view prefix) {
  std::string names;
  for (const ValueRule& rule : rules) names.append(" ").append(prefix).append(rule.name);
  return names;
}

bool isTicked(Json value) { return value.text() == "1" || (value.text() != "0" && value.boolean()); }

void readNumbers(Json value, std::span<float> numbers) {
  const std::vector<Json> items = value.isArray() ? value.items() : std::vector(numbers.size(), value);
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = items[i].number(numbers[i]);
}

}  // namespace sconce
