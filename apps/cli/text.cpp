#include "text.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <locale>
#include <optional>

namespace sconce::cli {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string lowerCase(std::string text) {
  std::use_facet<std::ctype<char>>(std::locale::classic()).tolower(text.data(), text.data() + text.size());
  return text;
}

std::string printable(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool upperControl = byte(i) == 0xC2 && byte(i + 1) >= 0x80 && byte(i + 1) < 0xA0;
    result += byte(i) < 0x20 || byte(i) == 0x7F || upperControl ? '?' : text[i];
    if (upperControl) ++i;
  }
  return result;
}

std::string numberedList(std::span<const std::string> names) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    list += (i == 0 ? "" : ", ") + std::to_string(i) + (names[i].empty() ? "" : " '" + names[i] + "'");
  }
  return list.empty() ? "none" : list;
}

std::optional<std::size_t> findByNameOrIndex(std::span<const std::string> names, std::string_view wanted) {
  if (const auto found = std::ranges::find(names, wanted); found != names.end()) return found - names.begin();
  const auto index = toNumber<std::size_t>(wanted);
  return index && *index < names.size() ? index : std::nullopt;
}

void tell(std::string_view line) { std::fprintf(stderr, "sconce: %s\n", printable(line).c_str()); }

std::function<void(float)> tellProgress(const std::string& file) {
  using Clock = std::chrono::steady_clock;
  return [file, last = std::optional<Clock::time_point>()](float share) mutable {
    if (!last) last = Clock::now();
    if (share == 1 || Clock::now() - *last < std::chrono::seconds(1)) return;
    last = Clock::now();
    tell(file + ": building meshes, " + std::to_string(std::lround(100 * share)) + "%");
  };
}

}  // namespace sconce::cli
