#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <map>

#include <sconce/sconce.hpp>

inline constexpr sconce::Size kTimedSize{1920, 1080};

inline double percentile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

/// Draws so many frames at 60 a second, each after a call of `change`, and prints their times. Returns the view.
inline sconce::View timeClip(
    sconce::Scene& scene, sconce::Renderer& renderer, const sconce::Camera& camera, int frameCount = 600,
    const std::function<void()>& change = [] {}) {
  sconce::View view(renderer, kTimedSize);
  for (int i = 0; i < 10; ++i) view.draw(camera);
  std::vector<double> frames, gpu, cpu;
  std::map<std::string_view, std::vector<double>> passes;
  for (int i = 0; i < frameCount; ++i) {
    const auto start = std::chrono::steady_clock::now();
    scene.advance(1.0 / 60);
    change();
    view.draw(camera);
    view.wait();
    frames.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    gpu.push_back(view.statistics().gpuMs);
    cpu.push_back(view.statistics().cpuMs);
    for (const sconce::PassTime& pass : view.statistics().passes) passes[pass.name].push_back(pass.milliseconds);
  }
  const sconce::Statistics& last = view.statistics();
  std::printf(
      "%s: median %.2f ms, p99 %.2f ms, GPU %.2f ms, CPU %.2f ms, %.0f MB, %u draw calls; glass on %.0f%% of the "
      "view\n",
      renderer.deviceName().c_str(), percentile(frames, 0.5), percentile(frames, 0.99), percentile(gpu, 0.5),
      percentile(cpu, 0.5), last.gpuMemoryMb, last.drawCalls,
      100.0 * last.glassFragments / (kTimedSize.width * kTimedSize.height));
  for (const auto& [name, times] : passes) std::printf("  %s %.3f", std::string(name).c_str(), percentile(times, 0.5));
  std::puts("");
  return view;
}
