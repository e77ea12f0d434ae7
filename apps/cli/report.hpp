#pragma once

#include <nlohmann/json.hpp>

#include <sconce/settings.hpp>

namespace sconce::cli {

using Report = nlohmann::ordered_json;

/// To standard output: as JSON in plain ASCII, or as indented lines for people.
void print(const Report& report, bool asJson);

/// The key and value of each setting that is not at its default.
Report changedSettings(const Settings& settings);

/// To six significant digits, which spares the reader a float's noise.
double rounded(double value);

}  // namespace sconce::cli
