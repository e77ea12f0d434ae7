#pragma once

#include "stage.hpp"

namespace sconce::cli {

/// The camera that the options ask for: one of the scene's, or one that is added to it.
Camera chooseCamera(Stage& stage, const Options& options);

}  // namespace sconce::cli
