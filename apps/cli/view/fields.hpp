#pragma once

#include <imgui.h>

#include <span>

#include "properties.hpp"

// The rows of the panels: a label, and a widget for a value of a look.

namespace sconce::cli {

inline constexpr ImU32 kAccent = IM_COL32(255, 176, 84, 255);

inline constexpr float kLabelShare = 0.36F;  ///< Of a row.

struct Field {
  enum class Widget : std::uint8_t {
    kShare,
    kAmount,
    kNumbers,
    kWhole,
    kColor,
    kLightColor,
    kGlow,
    kAngles,
    kTurn,
    kTick,
    kChoice,
    kText
  };

  const char* key = "";
  const char* label = "";
  Widget widget = Widget::kShare;
  Json fallback = 0;  ///< Where the properties lack it. For numbers its length is the count.
  float least = 0, most = 1;
  const char* format = "%.2f";
  std::vector<std::string> choices = {};  ///< "none" stands for false.
};

void heading(const char* text);
/// Starts a row, whose widget then fills the rest. A tuned one is coloured, and returns true if it is told to reset.
bool rowLabel(const char* text, bool tuned, const char* help = nullptr, float share = kLabelShare);

/// It counts when Enter is pressed or the field is left.
std::optional<std::string> textField(std::string text, const char* hint = "");

/// Returns the properties that the user has changed, with null for one that is reset. `entry` is the look's.
Json showFields(std::span<const Field> fields, const Json& properties, const Json& entry);

}  // namespace sconce::cli
