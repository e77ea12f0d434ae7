#include "options.hpp"

#include <CLI/CLI.hpp>

#include "platform/paths.hpp"

namespace demo {
namespace {

void setSetting(Settings& settings, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw CLI::ValidationError("--set takes KEY=VALUE, not '" + text + "'");
  try {
    settings.set(text.substr(0, equals), text.substr(equals + 1));
  } catch (const Error& error) {
    throw CLI::ValidationError(error.what());
  }
}

}  // namespace

RendererOptions Options::rendererFor(const World& shown) const {
  // The look is applied here and not by the renderer, so that `--set` can put a setting back to its default.
  RendererOptions renderer{
      .settings = shown.look(), .device = device, .validate = validate, .log = world.log, .look = false};
  for (const std::string& text : settings) setSetting(renderer.settings, text);
  return renderer;
}

Options parseOptions(int argumentCount, char** arguments) {
  Options options;
  std::string level;
  bool colorBlind = false;
  std::vector<int> size;
  std::vector<float> eye, target;
  const CLI::Range ticks(0, 1'000'000'000), metres(-1e6F, 1e6F);

  CLI::App program("A dungeon whose doors show the way with light. Esc pauses and lists the keys.", "sconce-demo");
  program.add_option("--seed", options.world.seed, "Picks the dungeon, or where a level's enemies rise; default 1");
  auto* levelFile = program.add_option("--level", level, "Play this .glb or .gltf, with its look, and not a dungeon");
  program.add_flag("--autoplay", options.autoplay, "A bot plays, and the program ends with the game");
  program.add_flag("--color-blind", colorBlind, "Orange and blue doors, in place of red and green");
  program.add_flag("--json", options.json, "Print the result as JSON");
  program.add_option("--ticks", options.lastTick, "Stop at this tick; there are 60 a second")->check(ticks);
  auto* noRender = program.add_flag("--no-render", options.noRender, "Run the rules alone; needs no GPU");
  auto* noWindow = program.add_flag("--no-window", options.noWindow, "Draw and time a frame for each tick, off screen");
  program.add_option("--from", options.firstTick, "With no window, the first tick to draw")
      ->check(ticks)
      ->needs(noWindow);
  auto* output = program.add_option("-o,--output", options.output, "With no window, save the last frame as .png");
  program.add_option("--every", options.every, "Also save every Nth tick, with its number added to the name")
      ->check(ticks)
      ->needs(output);
  auto* from = program.add_option("--eye", eye, "X,Y,Z: with no window, look from here instead");
  auto* to = program.add_option("--target", target, "X,Y,Z: look at this point");
  program.add_flag("--no-hud", options.noHud, "Leave out the HUD");
  program.add_option("--size", size, "WxH; default 1280x720")->delimiter('x')->expected(2)->check(CLI::Range(1, 16384));
  program.add_option("--set", options.settings, "KEY=VALUE: a renderer setting; repeatable");
  program.add_option("--device", options.device, "The Vulkan device, by name or index");
  program.add_flag("--validate", options.validate, "Run the Vulkan validation layer, and fail on any message");
  for (CLI::Option* point : {from, to}) point->delimiter(',')->expected(3)->check(metres);
  from->needs(to, noWindow);
  to->needs(from);
  output->needs(noWindow);
  noRender->excludes(noWindow);

  try {
    program.parse(argumentCount, arguments);
    Settings trial;
    for (const std::string& text : options.settings) setSetting(trial, text);
    if (*levelFile && level.empty()) throw CLI::ValidationError("--level needs a file");
    if ((options.noRender || options.noWindow) && !options.autoplay && !options.lastTick)
      throw CLI::ValidationError("with no window nobody plays: give --autoplay or --ticks");
    if (*output && !options.output.ends_with(".png")) throw CLI::ValidationError("--output must be .png");
    if (!eye.empty() && eye == target) throw CLI::ValidationError("--eye and --target must differ");
  } catch (const CLI::ParseError& error) {
    std::exit(program.exit(error) == 0 ? 0 : 2);
  }
  options.qualityGiven =
      std::ranges::any_of(options.settings, [](const std::string& text) { return text.starts_with("quality="); });
  options.world.level = platform::toPath(level);
  if (colorBlind) options.world.palette = kColorBlindPalette;
  if (!size.empty()) options.size = {size[0], size[1]};
  if (!eye.empty()) options.world.spectator = lookAt({eye[0], eye[1], eye[2]}, {target[0], target[1], target[2]});
  return options;
}

}  // namespace demo
