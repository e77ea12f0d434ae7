// Walks down an endless street that streams in and out, a block at a time, and reports how even the frames were:
//   bench/scenes/make_town.py blocks --split --blocks 4
//   sconce-example-streaming blocks last.png [FRAMES [BLOCKS [WIDTH [KEY=VALUE...]]]]
// Each file of the folder is one block, along +X from its origin.
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <iostream>
#include <mutex>
#include <thread>
#include <utility>

#include <sconce/sconce.hpp>

namespace {

constexpr float kBlockMetres = 40;
constexpr int kBlocksAhead = 3, kBlocksBehind = 1;

/// Stands for the game's job system. It has half of the cores, so that loading leaves the frame alone.
class Workers {
 public:
  Workers() {
    for (unsigned i = 1; i < std::thread::hardware_concurrency() / 2; ++i)
      threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
  }

  void push(std::function<void()> job) {
    if (threads_.empty()) return job();
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    pushed_.notify_one();
  }

 private:
  void serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (pushed_.wait(lock, stop, [this] { return !jobs_.empty(); })) {
      const std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      job();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any pushed_;
  std::deque<std::function<void()>> jobs_;
  std::vector<std::jthread> threads_;
};

/// Keeps the blocks around the player in the scene.
class Street {
 public:
  Street(sconce::Scene& scene, const std::filesystem::path& folder) : scene_(scene), level_(scene, {}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) files_.push_back(entry.path());
    if (files_.empty()) throw std::invalid_argument(folder.string() + " is empty");
    std::ranges::sort(files_);
  }
  ~Street() { stop_.request_stop(); }
  Street(const Street&) = delete;
  Street& operator=(const Street&) = delete;

  /// Takes one step of loading or unloading at most, so that no frame pays for two.
  void update(const sconce::Renderer& renderer, float playerX) {
    const int here = static_cast<int>(playerX / kBlockMetres);
    if (end_ - static_cast<int>(blocks_.size()) < here - kBlocksBehind) {
      level_.remove(blocks_.front().part);
      blocks_.front().model.unload();
      blocks_.pop_front();
    } else if (arriving_.valid()) {
      if (renderer.ready(arriving_)) place(std::exchange(arriving_, {}));
    } else if (loading_.valid()) {
      if (loading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        arriving_ = scene_.add(loading_.get());
    } else if (end_ <= here + kBlocksAhead) {
      loading_ = std::async(std::launch::async, [this, file = files_[end_ % files_.size()]] {
        return sconce::loadAsset(file, {.cancel = stop_.get_token(),
                                        .jobs = [this](std::function<void()> job) { workers_.push(std::move(job)); }});
      });
    }
  }

  /// How far the street has been built.
  [[nodiscard]] float length() const { return kBlockMetres * static_cast<float>(end_); }

 private:
  struct Block {
    sconce::Model model;
    sconce::LevelPart part;
  };

  void place(const sconce::Model& model) {
    const sconce::Placement placement = model.place({.position = {length(), 0, 0}});
    blocks_.push_back({model, level_.add(scene_, sconce::readLevel(placement))});
    ++end_;
  }

  sconce::Scene& scene_;
  sconce::Level level_;
  std::vector<std::filesystem::path> files_;
  std::deque<Block> blocks_;
  int end_ = 0;
  sconce::Model arriving_;  // Added, and on its way to the GPU.
  Workers workers_;
  std::stop_source stop_;
  std::future<sconce::Asset> loading_;  // Last, since it waits for a load that uses the others.
};

using Clock = std::chrono::steady_clock;

double millisecondsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void reportTimes(const char* what, std::vector<double> times) {
  std::ranges::sort(times);
  const double median = times[times.size() / 2];
  std::cout << what << ": median " << median << " ms, p99 " << times[times.size() * 99 / 100] << " ms, worst "
            << times.back() - median << " ms over the median\n";
}

/// Resident memory rises and falls with each load, so this reports its peak so far.
void reportMemory(int step, const sconce::Statistics& statistics) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::cout << "after " << step << " steps: GPU memory " << statistics.gpuMemoryMb << " MB, peak resident memory "
            << usage.ru_maxrss / 1024 << " MB\n";
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) throw std::invalid_argument("give a folder of blocks and a .png to write");
  const auto number = [&](int place, int fallback) { return place < argc ? std::stoi(argv[place]) : fallback; };
  const int frames = number(3, 10000), blocks = number(4, 40), width = number(5, 1920);
  if (blocks < 1 || frames < blocks) throw std::invalid_argument("give at least one block, and a frame for each");
  sconce::Settings settings{.uploadBudgetMb = 0.5F};
  for (int i = 6; i < argc; ++i) {
    const std::string_view setting = argv[i];
    settings.set(setting.substr(0, setting.find('=')), setting.substr(setting.find('=') + 1));
  }

  sconce::Scene scene;
  scene.addLight({.type = sconce::LightType::kDirectional,
                  .transform = sconce::lookAt({}, {-3, -1, 1.5F}),
                  .color = {1, 0.62F, 0.38F},
                  .intensity = 4});
  const sconce::Camera camera = scene.addCamera(sconce::lookAt({0, 1.7F, 2}, {10, 2, 4}));
  sconce::Renderer renderer(scene, {.settings = settings});
  sconce::View view(renderer, {width, width * 9 / 16});
  Street street(scene, argv[1]);

  // The first blocks come behind a loading screen, and are not measured. Later the player waits for a late one.
  const float stride = kBlockMetres * static_cast<float>(blocks) / static_cast<float>(frames);
  std::vector<double> frameTimes, cpuTimes;
  for (int step = 0; step < frames;) {
    const Clock::time_point start = Clock::now();
    const float x = stride * static_cast<float>(step);
    street.update(renderer, x);
    camera.setPosition({x, 1.7F, 2});
    scene.advance(1.0 / 60);
    const double gameMs = millisecondsSince(start);
    view.draw(camera);
    const sconce::Statistics& statistics = view.statistics();
    if (step > 0) {
      frameTimes.push_back(millisecondsSince(start));
      cpuTimes.push_back(gameMs + statistics.cpuMs);
    }
    if (street.length() <= x + kBlockMetres * (step > 0 ? 1 : kBlocksAhead)) continue;
    if (++step % std::max(frames / 4, 1) == 0) reportMemory(step, statistics);
  }
  std::cout << frameTimes.size() << " frames, " << street.length() / kBlockMetres << " blocks\n";
  if (!frameTimes.empty()) {
    reportTimes("frame", frameTimes);
    reportTimes("CPU", cpuTimes);
  }
  sconce::saveImage(view.picture(), argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
