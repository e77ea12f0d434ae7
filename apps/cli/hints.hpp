#pragma once

#include "stage.hpp"

namespace sconce::cli {

/// What is likely to spoil the picture, each with its cure. None of it is an error: a cellar is sunk, and a tower is
/// tall.
std::vector<std::string> findHints(Stage& stage);

}  // namespace sconce::cli
