#include <chrono>

#include "game/bot.hpp"
#include "host/run.hpp"
#include "platform/paths.hpp"
#include "show/hud.hpp"
#include "show/world.hpp"

namespace demo {
namespace {

/// An hour, after which a bot that is stuck gives up.
constexpr int kLongestGame = 3600 * kTicksPerSecond;

bool isOver(const Game& game, const Options& options) {
  return game.outcome != Outcome::kPlaying || game.tick >= options.lastTick.value_or(kLongestGame);
}

Input inputFor(const Game& game, const Options& options) { return options.autoplay ? botInput(game) : Input{}; }

std::string numbered(const std::string& path, int tick) {
  const std::string number = std::to_string(tick), zeros(6 - std::min<std::size_t>(number.size(), 6), '0');
  return path.substr(0, path.rfind('.')) + "_" + zeros + number + ".png";
}

}  // namespace

Result runRules(const Options& options) {
  Scene scene;
  Game game(scene, Dungeon(options.seed));
  while (!isOver(game, options)) game.step(inputFor(game, options));
  return Result(game);
}

Result runOffScreen(const Options& options) {
  World world(options.seed, paletteOf(options));
  const Game& game = world.game();
  Renderer renderer(world.scene, options.renderer);
  View view(renderer, options.size);
  Overlay hud;
  const auto step = [&] {
    world.step(inputFor(game, options));
    world.show(kTickSeconds);
  };
  const auto draw = [&] {
    if (options.viewpoint) world.camera.setTransform(*options.viewpoint);
    if (!options.noHud) drawHud(hud, options.size, game, false, {});
    world.supplyLights(renderer);
    view.draw(world.camera, hud);
    view.wait();
  };

  world.show(0);
  while (game.tick < options.firstTick && !isOver(game, options)) step();
  // The first frame uploads the dungeon and builds pipelines, so it is not timed.
  draw();
  std::vector<double> frameMs, gpuMs;
  std::map<std::string, std::vector<double>> passMs;
  while (!isOver(game, options)) {
    if (options.every > 0 && game.tick % options.every == 0)
      saveImage(view.picture(), sconce::platform::toPath(numbered(options.output, game.tick)));
    const auto start = std::chrono::steady_clock::now();
    step();
    draw();
    frameMs.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    gpuMs.push_back(view.statistics().gpuMs);
    for (const PassTime& pass : view.statistics().passes) passMs[std::string(pass.name)].push_back(pass.milliseconds);
  }
  if (!options.output.empty()) saveImage(view.picture(), sconce::platform::toPath(options.output));

  Result result(game);
  result.device = renderer.deviceName();
  result.frameMs = std::move(frameMs);
  result.gpuMs = std::move(gpuMs);
  result.passMs = std::move(passMs);
  return result;
}

}  // namespace demo
