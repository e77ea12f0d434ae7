#pragma once

#include <charconv>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sconce::cli {

/// Without the blanks, carriage returns and byte-order mark that scripts leave around a value.
std::string_view trimmed(std::string_view text);

/// Lowers ASCII letters alone.
std::string lowerCase(std::string text);

/// The whole text as a finite number, whatever the locale.
template <class Number>
std::optional<Number> toNumber(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// Safe for a terminal: each control code becomes a question mark.
std::string printable(std::string_view text);

/// "0 'Idle', 1 'Run'", or "none".
std::string numberedList(std::span<const std::string> names);

/// The position of the name, else the index that it spells.
std::optional<std::size_t> findByNameOrIndex(std::span<const std::string> names, std::string_view wanted);

/// Writes one line to standard error, after the program's name.
void tell(std::string_view line);
/// For LoadOptions::progress. It tells a line each second, so a quick load says nothing.
std::function<void(float)> tellProgress(const std::string& file);

}  // namespace sconce::cli
