#include "assets/look_file.hpp"

#include <algorithm>
#include <cstring>

#include <sconce/error.hpp>
#include <sconce/settings.hpp>

#include "assets/json_text.hpp"
#include "assets/marks/mark_table.hpp"
#include "assets/text.hpp"
#include "platform/paths.hpp"

namespace sconce {
namespace {

using Kind = ValueRule::Kind;

constexpr std::uint32_t kLookFormat = 1;
constexpr float kFar = 1e15F, kBright = 1e12F;

struct SurfaceField {
  ValueRule rule;
  std::size_t offset = 0;
};

constexpr SurfaceField factor(std::string_view name, std::size_t offset, std::size_t count = 1, float most = 1,
                              float least = 0) {
  return {{name, Kind::kNumbers, count, least, most}, offset};
}

constexpr std::array kSurfaceFields{
    factor("color", offsetof(Surface, baseColor), 3),
    factor("alpha", offsetof(Surface, alpha)),
    factor("metallic", offsetof(Surface, metallic)),
    factor("roughness", offsetof(Surface, roughness)),
    factor("emissive", offsetof(Surface, emissive), 3, kBright),
    factor("specular", offsetof(Surface, specular)),
    factor("clearcoat", offsetof(Surface, clearcoat)),
    factor("transmission", offsetof(Surface, transmission)),
    factor("diffuse_transmission", offsetof(Surface, diffuseTransmission)),
    factor("ior", offsetof(Surface, ior), 1, 100, 1),
    factor("refraction", offsetof(Surface, refractionStrength), 1, 100),
    factor("thickness", offsetof(Surface, thickness), 1, kBright),
    factor("dispersion", offsetof(Surface, dispersion), 1, 100),
};

std::vector<ValueRule> materialRules() {
  std::vector<ValueRule> rules{
      {"added"},
      {"deleted"},
      {"texture", Kind::kText},
      {.name = "alpha_mode", .kind = Kind::kChoice, .choices = "opaque, mask, blend, additive"}};
  for (const SurfaceField& field : kSurfaceFields) rules.push_back(field.rule);
  return rules;
}

std::vector<ValueRule> objectRules() {
  std::vector<ValueRule> rules{{"added"},
                               {"name", Kind::kText},
                               {"position", Kind::kNumbers, 3, -kFar, kFar},
                               {"rotation", Kind::kNumbers, 4, -kFar, kFar},
                               {"scale", Kind::kNumbers, 3, -kFar, kFar}};
  for (const auto marks : {objectMarks(), levelMarks()}) rules.insert(rules.end(), marks.begin(), marks.end());
  return rules;
}

std::pair<std::string, std::string> readSetting(std::string_view key, Json value, const std::filesystem::path& folder) {
  std::string text = value.isString() ? std::string(value.string()) : value.text();
  if (value.isArray()) text = text.substr(1, text.size() - 2);
  if (!value.isString() && (text == "true" || text == "false")) text = text == "true" ? "on" : "off";
  if (namesAFile(key) && !value.string().empty()) text = platform::toUtf8(folder / platform::toPath(text));
  try {
    Settings().set(key, text);
  } catch (const Error& error) {
    value.fail(printable(error.what()));
  }
  return {std::string(key), text};
}

class LookParser {
 public:
  explicit LookParser(std::string_view text) : lines_(findMemberLines(text)), document_(text) {}

  LookFile parse(const std::filesystem::path& folder) {
    try {
      return read(document_.root(), folder);
    } catch (const Error& error) {
      const auto line = lines_.find(path_);
      throw Error(ErrorCode::kBadFile,
                  "line " + std::to_string(line == lines_.end() ? 1 : line->second) + ": " + error.what());
    }
  }

 private:
  /// Keeps the path at the member that is being read, for an error's line.
  template <class Visit>
  void forMembers(Json object, const Visit& visit) {
    for (const auto& [key, value] : object.members()) {
      path_.emplace_back(key);
      visit(key, value);
      path_.pop_back();
    }
  }

  LookFile read(Json root, const std::filesystem::path& folder) {
    if (!root.isObject()) root.fail("a look must be an object");
    path_ = {"format"};
    if (const Json format = root.need("format"); format.whole() != kLookFormat)
      format.fail("this version of Sconce reads format " + std::to_string(kLookFormat) + ", not " + format.text());
    path_.clear();
    LookFile look;
    forMembers(root, [&](std::string_view part, Json value) {
      if (part == "settings") {
        forMembers(value, [&](std::string_view key, Json setting) {
          look.settings.push_back(readSetting(key, setting, folder));
        });
      } else if (part == "objects") {
        look.objects = readEntries(value, objectRules());
      } else if (part == "materials") {
        look.materials = readEntries(value, materialRules());
      } else if (part != "format") {
        value.fail("a look has only format, settings, objects and materials");
      }
    });
    return look;
  }

  std::map<std::string, LookEntry> readEntries(Json all, const std::vector<ValueRule>& rules) {
    std::map<std::string, LookEntry> entries;
    forMembers(all, [&](std::string_view name, Json properties) {
      LookEntry& entry = entries[std::string(name)];
      forMembers(properties, [&](std::string_view key, Json value) {
        const ValueRule* rule = findRule(rules, key);
        if (rule == nullptr) value.fail("there is no such property; properties:" + namesOf(rules));
        if (entry.emplace(key, value.text()).first->second != "false") rule->check(value);
      });
    });
    return entries;
  }

  MemberLines lines_;
  JsonDocument document_;
  std::vector<std::string> path_;
};

}  // namespace

std::filesystem::path lookPathOf(std::filesystem::path model) { return model.replace_extension(".sconce.json"); }

LookFile parseLook(std::string_view text, const std::filesystem::path& folder) {
  if (isUtf16(text)) throw Error(ErrorCode::kBadFile, "line 1: the text is UTF-16; save it as UTF-8");
  LookFile look = LookParser(withoutByteOrderMark(text)).parse(folder);
  look.text = text;
  return look;
}

SettingTexts readSettings(Json settings, const std::filesystem::path& folder) {
  SettingTexts texts;
  for (const auto& [key, value] : settings.members()) texts.push_back(readSetting(key, value, folder));
  return texts;
}

bool namesAFile(std::string_view setting) {
  const auto info = std::ranges::find(settingsTable(), setting, &SettingInfo::key);
  return info != settingsTable().end() && info->value == SettingInfo::Value::kFile;
}

std::string toJson(const LookEntry& entry) {
  std::string text;
  for (const auto& [name, value] : entry) {
    if (value != "false") text.append(text.empty() ? "\"" : ",\"").append(name).append("\":").append(value);
  }
  return "{" + text + "}";
}

bool isTicked(const LookEntry& entry, std::string_view property) {
  const auto found = entry.find(property);
  return found != entry.end() && (found->second == "true" || found->second == "1");
}

std::string textOf(const LookEntry& entry, std::string_view property) {
  const auto found = entry.find(property);
  if (found == entry.end() || found->second == "false") return {};
  return std::string(JsonDocument(found->second).root().string());
}

Surface tuned(Surface surface, const LookEntry& entry) {
  const JsonDocument document(toJson(entry));
  for (const auto& [rule, offset] : kSurfaceFields) {
    const Json value = document.root()[rule.name];
    if (!value) continue;
    std::array<float, 3> numbers{};
    readNumbers(value, std::span(numbers).first(rule.count));
    std::memcpy(reinterpret_cast<std::byte*>(&surface) + offset, numbers.data(), rule.count * sizeof(float));
  }
  constexpr std::array<std::string_view, 4> kModes{"opaque", "mask", "blend", "additive"};
  if (const Json mode = document.root()["alpha_mode"])
    surface.alphaMode = static_cast<AlphaMode>(std::ranges::find(kModes, mode.string()) - kModes.begin());
  return surface;
}

}  // namespace sconce
