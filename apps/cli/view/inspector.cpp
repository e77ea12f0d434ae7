#include "inspector.hpp"

#include <algorithm>
#include <utility>

#include "fields.hpp"
#include "light_units.hpp"

namespace sconce::cli {
namespace {

using enum Field::Widget;
using Fields = std::vector<Field>;

constexpr float kFarthest = 1e9F;

Field choice(const char* key, const char* label, std::vector<std::string> choices) {
  return {.key = key, .label = label, .widget = kChoice, .fallback = false, .choices = std::move(choices)};
}
Field tick(const char* key, const char* label) { return {key, label, kTick, false}; }
Field text(const char* key, const char* label, const char* hint) { return {key, label, kText, false, 0, 0, hint}; }

Fields lightFields(LightType type, const Json& light) {
  const bool sun = type == LightType::kDirectional, area = isAreaLight(type);
  Fields fields{{area ? "nits" : "intensity", "Intensity", kAmount, 1, 0, kFarthest,
                 sun    ? "%.4g lux"
                 : area ? "%.4g nits"
                        : "%.4g cd"},
                {"color", "Colour", kLightColor, {1, 1, 1}},
                choice("type", "Type", {"point", "spot", "sun", "rectangle", "disc", "tube", "sphere"})};
  if (type == LightType::kSpot) fields.push_back({"cone", "Inner, outer", kAngles, {0, 0}});
  if (area) fields.push_back({"size", "Size", kNumbers, isRound(type) ? Json(1) : Json{1, 1}, 0.001F, 1000, "%.3f m"});
  if (!area) fields.push_back({"radius", "Radius", kShare, 0, 0, sun ? 0.1F : 1, sun ? "%.3f rad" : "%.3f m"});
  if (!sun)
    fields.push_back(
        {"range", "Range", kAmount, 0, 0, kFarthest, light["range"] > 0 ? "%.2f m" : "%.0f (from intensity)"});
  fields.push_back({"flicker", "Flicker"});
  if (light["flicker"] > 0) fields.push_back({"flicker_rate", "Flicker rate", kAmount, 8, 0.01F, 1000, "%.1f Hz"});
  fields.push_back({"fog_scale", "In fog", kShare, 1, 0, 10});
  if (type < LightType::kDirectional) fields.push_back(text("pattern", "Pattern", "an image beside the level"));
  fields.push_back(tick("no_shadow", "No shadow"));
  return fields;
}

/// A light keeps its candela when it becomes another type.
void changeType(const LightDesc& light, float unit, Json& changes) {
  const std::string type = changes["type"];
  const bool area = type != "point" && type != "spot" && type != "sun";
  changes = {{"light", area ? Json(false) : Json(type)},
             {"shape", area ? Json(type) : Json(false)},
             {"nits", false},
             {"intensity", toJson(candelaOf(light) / (area ? unit * unit : 1))}};
  if (area && !isAreaLight(light.type))
    changes["size"] = type == "tube" ? Json{1.2 / unit, 0.04 / unit} : Json(0.5 / unit);
}

std::vector<std::string> materialNames(const Model& model) {
  std::vector<std::string> names{"none"};
  for (const Material& material : model.materials()) names.push_back(material.lookName());
  return names;
}

Fields fieldsOf(ObjectKind kind, const Model& model) {
  switch (kind) {
    case ObjectKind::kFog:
      return {choice("fog", "Shape", {"box", "sphere"}),
              {"fog_density", "Density", kAmount, 0.1, 0, 1000, "%.3g a metre"},
              {"fog_albedo", "Colour", kColor, {1, 1, 1}},
              {"fog_softness", "Softness", kShare, 0.5},
              {"fog_noise", "Noise"},
              {"fog_noise_size", "Noise size", kAmount, 2, 0.01F, 1000, "%.2f m"},
              {"fog_drift", "Drift", kNumbers, {0, 0, 0}, -100, 100}};
    case ObjectKind::kParticles:
      return {choice("particles", "Preset", {"fire", "smoke", "sparks", "dust"}),
              {"particles_scale", "Scale", kAmount, 1, 0.01F, 100},
              {"particles_brightness", "Brightness", kAmount, 1, 0, 1e6F}};
    case ObjectKind::kDecal:
      return {choice("decal", "Material", materialNames(model)),
              {"decal_opacity", "Opacity", kShare, 1},
              {"decal_order", "Order", kWhole, 0, -1000, 1000, "%.0f"}};
    case ObjectKind::kRoom:
      return {text("room", "Room", ""), {"enemies", "Enemies", kWhole, 0, 0, 1000, "%.0f"}, tick("start", "The start")};
    default:
      return {};
  }
}

Fields markFields(const Node& node, const Json& properties) {
  Fields fields{tick("hidden", "Hidden")};
  if (node.instances().empty() || kindOf(node) == ObjectKind::kDecal) return fields;
  if (!node.light().valid()) fields.push_back(tick("no_shadow", "No shadow"));
  fields.insert(fields.end(), {tick("shadow_only", "Shadow only"), tick("solid", "Solid"),
                               tick("collision_only", "Collision only"), text("door", "Door of", "a room")});
  if (properties.contains("door")) fields.push_back(text("to", "Leads to", "nowhere"));
  return fields;
}

void showMaterial(Editor& editor, std::size_t file, const Material& material) {
  const Named named{file, material.lookName()};
  const Surface surface = material.surface();
  Fields fields{{"color", "Base colour", kColor, {1, 1, 1}},
                {"metallic", "Metallic"},
                {"roughness", "Roughness"},
                {"emissive", "Emission", kGlow, {0, 0, 0}},
                text("texture", "Texture", "an image beside the level"),
                choice("alpha_mode", "Alpha mode", {"opaque", "mask", "blend", "additive"})};
  if (surface.alphaMode != AlphaMode::kOpaque) fields.push_back({"alpha", "Alpha"});
  fields.insert(fields.end(), {{"specular", "Specular"},
                               {"clearcoat", "Clearcoat"},
                               {"diffuse_transmission", "Translucency"},
                               {"transmission", "Glass"}});
  if (surface.transmission > 0) {
    fields.insert(fields.end(), {{"ior", "Index", kShare, 1.5, 1, 3},
                                 {"refraction", "Refraction", kShare, 1, 0, 4},
                                 {"thickness", "Thickness", kAmount, 0, 0, kFarthest, "%.3f"},
                                 {"dispersion", "Dispersion", kShare, 0, 0, 5}});
  }
  heading(("Material: " + named.name).c_str());
  ImGui::PushID("material");
  const Json entry = editor.entryOf("materials", named);
  Json properties = propertiesOf(surface);
  properties["texture"] = entry.value("texture", Json(false));
  const Json changes = showFields(fields, properties, entry);
  ImGui::PopID();
  if (!changes.empty()) editor.edit({{named, changes}}, "materials");
}

Material materialOf(const Node& node, const std::optional<RayHit>& hit) {
  if (kindOf(node) == ObjectKind::kDecal) return {};
  if (hit && hit->instance.valid() && (hit->instance.node() == node || hit->instance.node().parent() == node))
    return hit->instance.material();
  return node.instances().empty() ? Material() : node.instances().front().material();
}

}  // namespace

void Inspector::probe(const std::optional<RayHit>& hit) {
  hit_ = hit;
  sharesVersion_ = -1;
}

void Inspector::showName(Editor& editor, const Named& object) {
  const Node node = editor.nodeOf(object);
  const std::size_t others = editor.selection().size() - 1;
  rowLabel(others > 0 ? ("Name (+" + std::to_string(others) + ")").c_str() : "Name", false);
  if (std::exchange(renaming_, false)) ImGui::SetKeyboardFocusHere();
  if (const auto name = textField(node.name().empty() ? object.name : node.name())) editor.rename(object, *name);
}

void Inspector::showShares(const Scene& scene, Editor& editor) {
  constexpr std::size_t kMaxRows = 12;
  if (!hit_ || !hit_->instance.valid() || editor.objectOf(hit_->instance.node()) != editor.selection().back()) return;
  if (std::exchange(sharesVersion_, editor.version()) != editor.version())
    shares_ = lightsReaching(scene, hit_->position, hit_->normal);
  heading(shares_.empty() ? "No direct light reaches this point" : "Direct light at this point");
  for (const auto& [light, lux, share] : std::span(shares_).first(std::min(shares_.size(), kMaxRows))) {
    if (!light.valid()) continue;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width * share, corner.y + ImGui::GetTextLineHeight()},
                                              IM_COL32(120, 84, 40, 255), 2);
    const std::optional<Named> object = editor.objectOf(light.node());
    ImGui::PushID(static_cast<int>(light.index()));
    if (ImGui::Selectable((object && light.name().empty() ? object->name : light.name()).c_str()) && object)
      editor.select({*object});
    ImGui::SameLine(0.55F * width);
    ImGui::Text("%.0f%%   %.3g lux", 100 * share, lux);
    ImGui::PopID();
  }
  if (shares_.size() > kMaxRows) ImGui::TextDisabled("and %zu fainter", shares_.size() - kMaxRows);
}

void Inspector::show(const Scene& scene, Editor& editor) {
  if (editor.selection().empty()) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("Click a dot to tune a light, or a surface to see what lights it. F1 shows the keys.");
    ImGui::PopTextWrapPos();
    return;
  }
  const Named object = editor.selection().back();
  const Node node = editor.nodeOf(object);
  const ObjectKind kind = kindOf(node);
  const LevelFiles::File& file = editor.files()[object.file];
  const Json entry = editor.entryOf("objects", object);
  Json properties = editor.propertiesOf(object), changes;
  ImGui::PushID(object.name.c_str());
  showName(editor, object);
  if (!node.valid()) return ImGui::PopID();
  if (kind == ObjectKind::kLight) {
    properties["type"] = wordFor(node.light().type());
    changes = showFields(lightFields(node.light().type(), properties), properties, entry);
    if (changes.contains("type")) changeType(node.light().desc(), file.unit, changes);
  } else {
    changes = showFields(fieldsOf(kind, file.model), properties, entry);
  }
  showShares(scene, editor);
  Material material = materialOf(node, hit_);
  for (const Material& own : kind == ObjectKind::kDecal ? file.model.materials() : std::vector<Material>()) {
    if (properties["decal"] == own.lookName()) material = own;
  }
  if (material.valid()) showMaterial(editor, object.file, material);

  heading("Place");
  Fields place{{"position", "Position", kNumbers, {0, 0, 0}, -kFarthest, kFarthest},
               {"rotation", "Yaw, pitch, roll", kTurn}};
  if (kind != ObjectKind::kLight) place.push_back({"scale", "Scale", kNumbers, {1, 1, 1}, -kFarthest, kFarthest});
  const Json moves = showFields(place, properties, entry);
  heading("Marks");
  changes.update(showFields(markFields(node, properties), properties, entry));
  if (changes.value("door", Json()) == false) changes["to"] = false;
  if (changes.value("room", Json()) == false) changes.erase("room");
  ImGui::Spacing();
  const bool reverts = !entry.empty() && !isTicked(entry, "added") &&
                       ImGui::Button(isTicked(entry, "deleted") ? "Bring back" : "Reset to the level's");
  ImGui::PopID();
  if (!moves.empty()) editor.edit({{object, moves}});
  if (!changes.empty()) editor.editSelection(changes);
  if (reverts) editor.revert(object);
}

}  // namespace sconce::cli
