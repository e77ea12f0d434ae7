#pragma once

#include <optional>
#include <string>

#include "show/world.hpp"

namespace demo {

struct Options {
  /// With the level's look, and what `--set` gave on top of that.
  [[nodiscard]] RendererOptions rendererFor(const World& shown) const;

  WorldOptions world;
  bool autoplay = false, noRender = false, noWindow = false, noHud = false, json = false;
  int firstTick = 0;  ///< The first that is drawn with no window.
  std::optional<int> lastTick;
  std::string output;
  int every = 0;  ///< Ticks between saved frames. 0: the last alone is saved.
  Size size{1280, 720};
  std::vector<std::string> settings;  ///< Each is KEY=VALUE.
  std::string device;
  bool validate = false;
  bool qualityGiven = false;  ///< Otherwise a window picks one by measuring.
};

/// Exits with 2 for bad usage, and with 0 after printing the help.
Options parseOptions(int argumentCount, char** arguments);

}  // namespace demo
