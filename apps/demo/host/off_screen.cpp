#include <chrono>

#include "game/level_file.hpp"
#include "host/pilot.hpp"
#include "host/run.hpp"
#include "platform/paths.hpp"
#include "show/hud.hpp"
#include "show/world.hpp"

namespace demo {
namespace {

bool isOver(const Game& game, const Pilot& pilot) { return game.outcome != Outcome::kPlaying || pilot.isDone(game); }

std::string numbered(const std::string& path, int tick) {
  const std::string number = std::to_string(tick), zeros(6 - std::min<std::size_t>(number.size(), 6), '0');
  return path.substr(0, path.rfind('.')) + "_" + zeros + number + ".png";
}

}  // namespace

Result runRules(const Options& options) {
  Scene scene;
  const WorldOptions& world = options.world;
  const Plan plan =
      world.level.empty() ? Dungeon(world.seed).plan : LevelFile(scene, world.level, world.seed, world.log).plan;
  Game game(scene, plan, {.log = world.log});
  Pilot pilot(options, plan);
  while (!isOver(game, pilot)) game.step(pilot.inputFor(game));
  return Result(game);
}

Result runOffScreen(const Options& options) {
  World world(options.world);
  const Game& game = world.game();
  Pilot pilot(options, world.plan());
  Renderer renderer(world.scene(), options.rendererFor(world));
  View view(renderer, options.size);
  Overlay hud;
  const auto step = [&] {
    world.step(pilot.inputFor(game));
    world.show(kTickSeconds);
  };
  const auto draw = [&] {
    if (!options.noHud) drawHud(hud, options.size, game, false, {});
    world.supplyLights(renderer);
    view.draw(world.camera(), hud);
    view.wait();
  };

  while (game.tick < options.firstTick && !isOver(game, pilot)) step();
  // The first frame uploads the level and builds pipelines, so it is not timed.
  draw();
  std::vector<double> frameMs, gpuMs, cpuMs;
  std::map<std::string, std::vector<double>> passMs;
  while (!isOver(game, pilot)) {
    if (options.every > 0 && game.tick % options.every == 0)
      saveImage(view.picture(), sconce::platform::toPath(numbered(options.output, game.tick)));
    const auto start = std::chrono::steady_clock::now();
    step();
    draw();
    frameMs.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    gpuMs.push_back(view.statistics().gpuMs);
    cpuMs.push_back(view.statistics().cpuMs);
    for (const PassTime& pass : view.statistics().passes) passMs[std::string(pass.name)].push_back(pass.milliseconds);
  }
  if (!options.output.empty()) saveImage(view.picture(), sconce::platform::toPath(options.output));

  Result result(game);
  result.device = renderer.deviceName();
  result.frameMs = std::move(frameMs);
  result.gpuMs = std::move(gpuMs);
  result.cpuMs = std::move(cpuMs);
  result.passMs = std::move(passMs);
  return result;
}

}  // namespace demo
