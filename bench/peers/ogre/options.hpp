#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>

namespace peer {

struct Option {
  const char *name, *value, *help;
};
inline constexpr Option kOptions[] = {
    {"size", "1920x1080", "picture size"},
    {"frames", "120", "timed frames"},
    {"warmup", "3", "untimed frames at the start time"},
    {"prewarm", "1", "1: first run the whole path untimed, so that no shader compiles in a timed frame"},
    {"time", "0", "animation time of the first frame, seconds"},
    {"fps", "60", "animation frames a second (0: hold the first frame)"},
    {"shadows", "0", "K: how many lights cast shadows (the nearest in view; at most 83)"},
    {"shadow-mode", "cached", "cached: redraw a map only when its light or a caster changed; dynamic: every frame"},
    {"shadow-size", "512", "spot map and cube face size"},
    {"normal-bias", "16", "OGRE's normal offset bias (its default, 168, leaks at this map size)"},
    {"prepass", "1", "1: depth-only pass first"},
    {"grid", "16x8x24", "light clusters (width a multiple of 4)"},
    {"grid-far", "150", "metres; the last slice takes all that is further"},
    {"lights-per-cell", "256", "a cluster drops lights past this"},
    {"threads", "0", "OGRE's worker threads (0: one a core, at most 8)"},
    {"device", "", "part of the EGL device's name, as --log shows it (default: the first)"},
    {"exposure", "1", "PNG = sRGB(Reinhard(radiance * exposure))"},
    {"png", "", "save the last frame"},
    {"pfm", "", "save the last frame's linear radiance"},
    {"log", "0", "1: OGRE's log on the terminal"},
};

struct Options {
  std::string scene;
  std::map<std::string, std::string> values;
  Options(int argc, char** argv) {
    for (const Option& o : kOptions) values[o.name] = o.value;
    for (int i = 1; i < argc; ++i) {
      const std::string a = argv[i];
      if (a.rfind("--", 0) != 0)
        scene = a;
      else if (values.count(a.substr(2)) && i + 1 < argc)
        values[a.substr(2)] = argv[++i];
      else
        usage(a == "--help" ? 0 : 2);
    }
    if (scene.empty()) usage(2);
  }
  [[noreturn]] static void usage(int status) {
    FILE* out = status ? stderr : stdout;
    fprintf(out, "usage: ogre-peer SCENE.glb [--option value]...\n");
    for (const Option& o : kOptions) fprintf(out, "  --%-16s %s [%s]\n", o.name, o.help, o.value);
    exit(status);
  }
  const std::string& text(const char* name) const { return values.at(name); }
  double number(const char* name) const {
    char* end = nullptr;
    const double v = strtod(text(name).c_str(), &end);
    if (*end || text(name).empty() || v < 0) throw std::runtime_error(std::string("bad --") + name);
    return v;
  }
};

}  // namespace peer
