#pragma once

#include <sconce/scene.hpp>

#include "options.hpp"

namespace sconce::cli {

/// The camera that the options ask for: one of the scene's, or one that is added to it.
Camera chooseCamera(Scene& scene, const std::string& label, const Options& options);

}  // namespace sconce::cli
