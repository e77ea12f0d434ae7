#include "render/gpu_scene/table.hpp"

#include "render/gpu_scene/scene_types.h"

namespace sconce::render {

void Uploader::scatter(const gpu::Buffer& table, std::span<const uint32_t> places, const void* records,
                       uint32_t recordWords) const {
  constexpr std::size_t kMaxWordsAtOnce = 4 << 20;
  const std::size_t step = kMaxWordsAtOnce / recordWords, recordBytes = std::size_t{4} * recordWords;
  for (std::size_t first = 0; first < places.size(); first += step) {
    const auto part = places.subspan(first, std::min(step, places.size() - first));
    const gpu::Staged staged = commands.stage(part.size() * (4 + recordBytes));
    std::memcpy(staged.data, part.data(), part.size_bytes());
    std::memcpy(staged.data + part.size_bytes(), static_cast<const std::byte*>(records) + first * recordBytes,
                part.size() * recordBytes);
    const ScatterPush push{static_cast<uint32_t>(part.size()), recordWords};
    commands.dispatch(pipelines("gpu_scene/scatter.comp"), {gpu::divideRoundingUp(push.recordCount * recordWords, 256)},
                      {{kBindingScatterSource, staged}, {kBindingScatterTable, table}}, push);
  }
}

}  // namespace sconce::render
