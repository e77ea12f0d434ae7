#pragma once

#include <nlohmann/json.hpp>

namespace sconce::cli {

using Report = nlohmann::ordered_json;

/// To standard output: as JSON in plain ASCII, or as indented lines for people.
void print(const Report& report, bool asJson);

/// To six significant digits, which spares the reader a float's noise.
double rounded(double value);

}  // namespace sconce::cli
