// Loads, unloads, edits and resizes at random for many frames. It prints the memory in use each time the scene is
// back where it began, and at the end compares the picture with a new renderer's.
//
//     sconce-soak FRAMES LEVEL MODEL...

#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <fstream>
#include <random>

#include <sconce/sconce.hpp>

namespace {

using namespace sconce;

constexpr Size kRestingSize{1280, 720};

class Meddler {
 public:
  Meddler(Scene& scene, std::span<char*> models) : scene_(scene), models_(models), own_(scene.instances()) {}

  void meddle(View& view, Vec3 eye) {
    const Vec3 near = eye + Vec3{between(-5, 5), between(-1.5F, 1), between(-5, 5)};
    if (oneIn(300)) view.resize({static_cast<int>(between(1, 1921)), static_cast<int>(between(1, 1081))});
    if (oneIn(100)) loaded_.push_back(scene_.load(pick(models_), {.log = [](LogLevel, std::string_view) {}}));
    if (oneIn(100) && !loaded_.empty()) take(loaded_).unload();
    if (oneIn(40) && !loaded_.empty()) place(pick(loaded_), near);
    if (oneIn(10)) lights_.push_back(scene_.addLight({.transform = {near}, .intensity = 2, .range = between(1, 9)}));
    if (oneIn(10) && !lights_.empty()) take(lights_).remove();
    if (!lights_.empty()) pick(lights_).setPosition(near);

    const Instance instance = pick(own_);
    // Along all axes: where two modules overlap in one plane, either may show.
    const Vec3 nudge{between(-0.01F, 0.01F), between(-0.01F, 0.01F), between(-0.01F, 0.01F)};
    instance.setPosition(instance.transform().position + nudge);
    if (oneIn(5)) instance.setVisible(!oneIn(10));
    if (oneIn(200)) {
      Surface surface = instance.material().surface();
      surface.transmission = oneIn(8) ? 1 : 0;
      instance.material().setSurface(surface);
    }
  }

  void tidy() {
    while (!loaded_.empty()) take(loaded_).unload();
    while (!lights_.empty()) take(lights_).remove();
  }

 private:
  void place(const Model& model, Vec3 position) {
    const Placement placed = model.place({position, {}, {0.3F, 0.3F, 0.3F}});
    if (!model.clips().empty()) placed.animator().play(random_() % model.clips().size());
  }

  bool oneIn(unsigned count) { return random_() % count == 0; }
  float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
  template <class Items>
  typename Items::value_type& pick(Items& items) {
    return items[random_() % items.size()];
  }
  template <class T>
  T take(std::vector<T>& items) {
    std::swap(pick(items), items.back());
    T item = items.back();
    items.pop_back();
    return item;
  }

  Scene& scene_;
  std::span<char*> models_;
  std::vector<Instance> own_;
  std::vector<Model> loaded_;
  std::vector<Light> lights_;
  std::mt19937 random_{1};
};

double residentMb() {
  double total = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

Image still(View& view, const Camera& camera) {
  view.resize(kRestingSize);
  view.cut();
  view.draw(camera);
  return view.picture();
}

}  // namespace

int main(int count, char** words) try {
  if (count < 4) throw std::invalid_argument("usage: sconce-soak FRAMES LEVEL MODEL...");
  Scene scene;
  scene.load(words[2]).place().animator().play(std::size_t{0});
  const Camera camera = scene.cameras().at(0);
  Meddler meddler(scene, {words + 3, words + count});
  Renderer renderer(scene);
  View view(renderer, kRestingSize);

  const int frames = std::stoi(words[1]), lap = std::max(frames / 10, 1);
  for (int frame = 1; frame <= frames; ++frame) {
    scene.advance(1.0 / 60);
    meddler.meddle(view, camera.worldPosition());
    view.draw(camera);
    if (frame % lap != 0 || frame == frames) continue;
    meddler.tidy();
    for (int i = 0; i < 4; ++i) still(view, camera);
    std::printf("frame %d: CPU %.0f MB, GPU %.0f MB\n", frame, residentMb(), view.statistics().gpuMemoryMb);
  }

  Renderer fresh(scene);
  View freshView(fresh, kRestingSize);
  const Image soaked = still(view, camera), expected = still(freshView, camera);
  int differing = 0;
  for (std::size_t i = 0; i < soaked.rgba.size(); ++i)
    differing += std::abs(soaked.rgba[i] - expected.rgba[i]) > 1 ? 1 : 0;
  std::printf("%s: %d values differ from a new renderer's by more than 1/255\n", renderer.deviceName().c_str(),
              differing);
  if (differing == 0) return 0;
  saveImage(soaked, "soaked.png");
  saveImage(expected, "fresh.png");
  std::puts("The two are soaked.png and fresh.png");
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
