#include "outliner.hpp"

#include <algorithm>
#include <utility>

#include "fields.hpp"
#include "text.hpp"

namespace sconce::cli {

void Outliner::list(const Editor& editor) {
  const std::string wanted = lowerCase(search_.data());
  rows_.clear();
  for (Named& object : editor.objects()) {
    const Node node = editor.nodeOf(object);
    const ObjectKind kind = kindOf(node);
    std::string label = node.name().empty() || object.name.starts_with(node.name() + "#") ? object.name : node.name();
    if (wanted.empty() || wanted == wordFor(kind) || lowerCase(label).find(wanted) != std::string::npos)
      rows_.push_back({std::move(object), printable(label), kind});
  }
  std::ranges::stable_sort(rows_, {}, &Row::kind);
}

void Outliner::showRow(std::size_t index, Editor& editor) {
  const Row& row = rows_[index];
  const Json entry = editor.entryOf("objects", row.object);
  const bool deleted = isTicked(entry, "deleted");
  const float right = ImGui::GetContentRegionAvail().x - 3.6F * ImGui::GetFontSize();
  ImGui::PushID(static_cast<int>(index));
  ImGui::PushStyleColor(ImGuiCol_Text, deleted         ? ImGui::GetColorU32(ImGuiCol_TextDisabled)
                                       : entry.empty() ? ImGui::GetColorU32(ImGuiCol_Text)
                                                       : kAccent);
  const bool clicked = ImGui::Selectable(row.label.c_str(), editor.isSelected(row.object), 0,
                                         {right - ImGui::GetStyle().ItemSpacing.x, 0});
  ImGui::PopStyleColor();
  if (clicked && ImGui::GetIO().KeyShift && anchor_ < rows_.size()) {
    std::vector<Named> range;
    for (std::size_t i = std::min(anchor_, index); i <= std::max(anchor_, index); ++i) range.push_back(rows_[i].object);
    editor.select(range);
  } else if (clicked) {
    anchor_ = index;
    if (!ImGui::GetIO().KeyCtrl) editor.select({});
    editor.toggleSelected(row.object);
  }
  ImGui::SameLine(right);
  if (row.kind != ObjectKind::kLight) ImGui::TextDisabled("%s", deleted ? "deleted" : wordFor(row.kind));
  for (auto [set, label] : {std::pair(&solo_, "S"), std::pair(&muted_, "M")}) {
    if (row.kind != ObjectKind::kLight) break;
    ImGui::PushStyleColor(ImGuiCol_Button, set->contains(row.object) ? IM_COL32(190, 120, 40, 255)
                                                                     : ImGui::GetColorU32(ImGuiCol_FrameBg));
    if (ImGui::SmallButton(label)) toggle(*set, {row.object}, editor);
    ImGui::PopStyleColor();
    if (ImGui::IsItemHovered()) ImGui::SetTooltip(set == &solo_ ? "Solo" : "Mute");
    if (set == &solo_) ImGui::SameLine(0, 2);
  }
  ImGui::PopID();
}

void Outliner::show(Editor& editor) {
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##search", "Search names, or a kind such as fog", search_.data(), search_.size()))
    listed_ = -1;
  // A large level is slow to list, so a drag is waited for.
  if (listed_ < 0 || (listed_ != editor.version() && !ImGui::IsMouseDown(ImGuiMouseButton_Left))) {
    list(editor);
    listed_ = editor.version();
  }
  ImGui::BeginChild("rows");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows_.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) showRow(i, editor);
  }
  ImGui::EndChild();
}

void Outliner::toggle(std::set<Named>& set, const std::vector<Named>& objects, const Editor& editor) {
  for (const Named& object : objects) {
    if (set.erase(object) == 0 && editor.nodeOf(object).light().valid()) set.insert(object);
  }
  applied_ = -1;
}

void Outliner::letAllShine() {
  muted_.clear();
  solo_.clear();
  applied_ = listed_ = -1;
}

void Outliner::applyTo(const Scene& scene, const Editor& editor) {
  if (std::exchange(applied_, editor.version()) == editor.version()) return;
  const auto isGone = [&](const Named& object) {
    return !editor.nodeOf(object).valid() || !editor.nodeOf(object).light().valid();
  };
  std::erase_if(muted_, isGone);
  std::erase_if(solo_, isGone);
  if (!std::exchange(silencing_, silencesAny()) && !silencing_) return;
  // The lights of doors are the level's to switch.
  for (const Light& light : scene.lights()) {
    if (light.node().lookName().empty()) continue;
    const Named object = editor.objectOf(light.node()).value_or(Named());
    if (const bool shines = solo_.empty() ? !muted_.contains(object) : solo_.contains(object);
        shines != light.enabled())
      light.setEnabled(shines);
  }
}

}  // namespace sconce::cli
