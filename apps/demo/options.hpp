#pragma once

#include <optional>
#include <string>

#include <sconce/renderer.hpp>

namespace demo {

struct Options {
  std::uint64_t seed = 1;
  bool autoplay = false, noRender = false, noWindow = false, noHud = false, colorBlind = false, json = false;
  int firstTick = 0;  ///< The first that is drawn with no window.
  std::optional<int> lastTick;
  std::string output;
  int every = 0;  ///< Ticks between saved frames. 0: the last alone is saved.
  std::optional<sconce::Transform> viewpoint;
  sconce::Size size{1280, 720};
  sconce::RendererOptions renderer;
  bool qualityGiven = false;  ///< Otherwise a window picks one by measuring.
};

/// Exits with 2 for bad usage, and with 0 after printing the help.
Options parseOptions(int argumentCount, char** arguments);

}  // namespace demo
