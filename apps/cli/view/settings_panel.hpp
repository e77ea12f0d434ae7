#pragma once

#include "editor.hpp"

namespace sconce::cli {

/// A row for each setting, in groups. `overrides` are those of the command line and the debug view, which are not
/// saved; editing one drops it. Returns whether anything has changed.
bool showSettings(const Settings& settings, Editor& editor, std::map<std::string, std::string>& overrides);

}  // namespace sconce::cli
