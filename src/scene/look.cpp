#include "scene/look.hpp"

#include <utility>

#include "assets/gltf/nodes.hpp"
#include "assets/json_text.hpp"
#include "assets/marks/mark_table.hpp"
#include "assets/text.hpp"
#include "platform/paths.hpp"

namespace sconce {
namespace {

/// The second "Lamp" is "Lamp#2", and the first without a name is "#1".
LookNames::List makeUnique(std::vector<std::string> names, std::uint32_t first) {
  LookNames::List list{std::move(names), {}};
  std::vector<std::uint32_t> repeats;
  for (std::uint32_t i = first; i < list.names.size(); ++i) {
    if (list.names[i].empty() || !list.indices.try_emplace(list.names[i], i).second) repeats.push_back(i);
  }
  std::unordered_map<std::string, int> counts{{"", 0}};
  for (const std::uint32_t i : repeats) {
    const std::string name = list.names[i];
    int& count = counts.try_emplace(name, 1).first->second;
    do {
      list.names[i] = name + "#" + std::to_string(++count);
    } while (!list.indices.try_emplace(list.names[i], i).second);
  }
  return list;
}

const std::string& nameInFile(const NodeData& node, const ModelData& model) {
  if (!node.name.empty()) return node.name;
  if (node.light != kNone) return model.lights[node.light].name;
  return node.mesh != kNone ? model.meshes[node.mesh].name : node.name;
}

bool isMark(std::string_view name) {
  return findRule(objectMarks(), name) != nullptr || findRule(levelMarks(), name) != nullptr;
}

/// The entry's marks take the place of the file's, and one that is false takes the file's away.
std::string mergedExtras(std::string_view own, const LookEntry& entry) {
  std::map<std::string, std::string> members;
  if (own.starts_with('{')) {
    const JsonDocument document(own);
    for (const auto& [key, value] : document.root().members()) members.emplace(key, value.text());
  }
  // These marks of the file would otherwise win over the entry's.
  if (!textOf(entry, "light").empty()) members.erase("sconce_shape");
  if (entry.contains("intensity")) members.erase("sconce_nits");
  for (const auto& [name, value] : entry) {
    const std::string key = std::string(kMarkPrefix) + name;
    if (value == "false") {
      members.erase(key);
      if (name == "no_shadow") members.erase("casts_shadow");
    } else if (isMark(name)) {
      members[key] = value;
    }
  }
  std::string text;
  for (const auto& [key, value] : members) text += (text.empty() ? "" : ",") + jsonString(key) + ":" + value;
  return "{" + text + "}";
}

TunedNode tune(const std::string& lookName, const LookEntry& entry, std::uint32_t source, const ModelData& model) {
  const NodeData added{.name = lookName};
  const NodeData& file = source == kNone ? added : model.nodes[source];
  const JsonDocument properties(toJson(entry));
  const Json own = properties.root();
  TunedNode node{
      lookName, entry, source, std::string(own["name"].string(file.name)),
      mergedExtras(file.details == kNone ? std::string_view() : model.nodeDetails[file.details].extras, entry)};
  if (own["position"] || own["rotation"] || own["scale"]) {
    const auto turn = numbersOr(own["rotation"], std::bit_cast<std::array<float, 4>>(file.transform.rotation));
    node.transform = {numbersOr(own["position"], file.transform.position), gltf::unitRotation(turn),
                      numbersOr(own["scale"], file.transform.scale)};
  }
  node.marks =
      readMarks(JsonDocument(node.extras).root(), file.light == kNone ? nullptr : &model.lights[file.light], lookName);
  return node;
}

}  // namespace

LookNames::LookNames(const ModelData& model) {
  std::vector<std::string> names;
  for (const NodeData& node : model.nodes) names.push_back(nameInFile(node, model));
  nodes = makeUnique(std::exchange(names, {}), model.hasFixUpNode ? 1 : 0);
  for (const MaterialData& material : model.materials) names.push_back(material.name);
  materials = makeUnique(std::move(names), 0);
}

std::uint32_t LookNames::List::find(const std::string& name) const {
  const auto found = indices.find(name);
  return found == indices.end() ? kNone : found->second;
}

Look::Look(const LookFile& file, const ModelData& model, const LookNames& names, const Look& before) {
  const auto warn = [&](const std::string& line) {
    warnings.push_back(printable(platform::toUtf8(lookPathOf(model.path))) + ": " + line);
  };
  const auto fits = [&](const std::string& kind, const std::string& name, const LookEntry& entry,
                        std::uint32_t source) {
    if (isTicked(entry, "added") == (source == kNone)) return true;
    warn("the entry for the " + kind + " " + inQuotes(name) + " is not used, as the level " +
         (source == kNone ? "has none of that name" : "now has its own"));
    return false;
  };
  for (const auto& [name, entry] : file.materials) {
    if (const std::uint32_t source = names.materials.find(name); fits("material", name, entry, source))
      materials[name] = {entry, source};
  }
  for (const auto& [name, entry] : file.objects) {
    const std::uint32_t source = names.nodes.find(name);
    if (!fits("object", name, entry, source)) continue;
    const auto old = before.nodes.find(name);
    nodes[name] = old != before.nodes.end() && old->second->entry == entry
                      ? old->second
                      : std::make_shared<const TunedNode>(tune(name, entry, source, model));
  }

  const auto checkMaterials = [&](const std::string& object, const Marks& marks) {
    for (const std::string& name : {marks.material, marks.decalMaterial}) {
      if (name.empty() || materials.contains(name) || names.materials.find(name) != kNone) continue;
      warnings.push_back(model.source + ": " + inQuotes(object) + " names the material " + inQuotes(name) +
                         ", which does not exist");
    }
  };
  for (const auto& [name, node] : nodes) checkMaterials(name, node->marks);
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    if (const Marks* marks = model.marksOf(model.nodes[i]); marks != nullptr && !nodes.contains(names.nodes.names[i]))
      checkMaterials(names.nodes.names[i], *marks);
  }
}

}  // namespace sconce
