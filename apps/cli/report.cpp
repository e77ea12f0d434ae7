#include "report.hpp"

#include <algorithm>
#include <cstdio>

#include "text.hpp"

namespace sconce::cli {
namespace {

constexpr std::size_t kValueColumn = 28, kMaxValuesInALine = 3;

bool fitsALine(const Report& value) {
  if (value.is_primitive() || value.empty()) return true;
  const auto isShort = [&](const Report& item) { return value.is_array() ? item.is_number() : item.is_primitive(); };
  return value.size() <= kMaxValuesInALine && std::all_of(value.begin(), value.end(), isShort);
}

std::string asLine(const Report& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.empty()) return "none";
  if (value.is_primitive()) return value.dump();
  std::string line;
  for (const auto& item : value.items()) {
    line += (line.empty() ? "" : ", ") + (value.is_object() ? item.key() + " " : "") + asLine(item.value());
  }
  return line;
}

void printLines(const Report& report, std::size_t indent) {
  for (const auto& item : report.items()) {
    std::string line = std::string(indent, ' ') + item.key();
    const bool oneLine = fitsALine(item.value());
    if (oneLine) {
      line.resize(std::max(line.size() + 1, report.is_array() ? indent + 4 : kValueColumn), ' ');
      line += asLine(item.value());
    }
    std::puts(printable(line).c_str());
    if (!oneLine) printLines(item.value(), indent + 2);
  }
}

}  // namespace

void print(const Report& report, bool asJson) {
  if (!asJson) return printLines(report, 0);
  std::puts(report.dump(2, ' ', true, Report::error_handler_t::replace).c_str());
}

Report changedSettings(const Settings& settings) {
  Report changed = Report::object();
  for (const SettingInfo& setting : settingsTable()) {
    if (const std::string value = settings.get(setting.key); value != Settings().get(setting.key))
      changed[std::string(setting.key)] = value;
  }
  return changed;
}

double rounded(double value) {
  std::array<char, 32> digits{};
  const char* end =
      std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, 6).ptr;
  return toNumber<double>({digits.data(), end}).value_or(value);
}

}  // namespace sconce::cli
