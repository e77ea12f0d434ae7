#include <atomic>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "host/run.hpp"
#include "platform/program/console.hpp"

namespace demo {
namespace {

using Report = nlohmann::ordered_json;

/// Percentiles are by nearest rank.
Report spread(std::vector<double> times) {
  std::ranges::sort(times);
  const auto at = [&](std::size_t percent) {
    return std::round(1e3 * times[(times.size() * percent + 99) / 100 - 1]) / 1e3;
  };
  return {{"median", at(50)}, {"p99", at(99)}, {"max", at(100)}};
}

void print(const Result& result, const Options& options) {
  Report report{{"won", result.outcome == Outcome::kWon},
                {"rooms_cleared", result.roomsCleared},
                {"ticks", result.ticks},
                {"health", result.health},
                {"seed", options.world.seed}};
  if (!result.frameMs.empty()) {
    report.update({{"device", result.device},
                   {"size", {options.size.width, options.size.height}},
                   {"frames", result.frameMs.size()},
                   {"frame_ms", spread(result.frameMs)},
                   {"gpu_ms", spread(result.gpuMs)},
                   {"cpu_ms", spread(result.cpuMs)}});
    for (const auto& [pass, times] : result.passMs) report["passes"][pass] = spread(times)["median"];
  }
  if (options.json) {
    std::puts(report.dump(2, ' ', true, Report::error_handler_t::replace).c_str());
    return;
  }
  for (const auto& item : report.items()) std::printf("%-16s%s\n", item.key().c_str(), item.value().dump().c_str());
}

}  // namespace
}  // namespace demo

int main(int argumentCount, char** arguments) try {
  sconce::platform::prepareConsole();
  demo::Options options = demo::parseOptions(argumentCount, arguments);
  std::atomic<int> errors = 0;
  options.world.log = [&](sconce::LogLevel level, std::string_view line) {
    if (level == sconce::LogLevel::kError) ++errors;
    std::fprintf(stderr, "sconce-demo: %s\n", std::string(line).c_str());
  };
  const auto run = options.noRender ? demo::runRules : options.noWindow ? demo::runOffScreen : demo::runInWindow;
  demo::print(run(options), options);
  return errors > 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "sconce-demo: %s\n", error.what());
  return 1;
}
