#include "scene/animated_properties.hpp"

#include <cstring>
#include <utility>

#include "core/light_shape.hpp"
#include "scene/scene_state.hpp"

namespace sconce {
namespace {

using Owner = Property::Owner;

/// As glTF's Appendix C has it.
Float4 sampleKeys(const ChannelData& keys, std::size_t width, float time) {
  const bool cubic = keys.interpolation == Interpolation::kCubic;
  const auto element = [&](std::size_t key, std::size_t part) {
    Float4 value{};
    std::memcpy(&value, &keys.values[(cubic ? 3 * key + part : key) * width], width * sizeof(float));
    return value;
  };
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(keys.times, time) - keys.times.begin());
  if (next == 0) return element(0, 1);
  const Float4 from = element(next - 1, 1);
  if (next == keys.times.size() || keys.interpolation == Interpolation::kStep) return from;
  const float span = keys.times[next] - keys.times[next - 1], t = (time - keys.times[next - 1]) / span;
  const Float4 change = element(next, 1) - from;
  if (!cubic) return from + change * t;
  return from + change * (t * t * (3 - 2 * t)) +
         (element(next - 1, 2) * (1 - t) - element(next, 0) * t) * (span * t * (1 - t));
}

/// Where a property is kept in the scene, if its object is still there.
class Store {
 public:
  Store(SceneState& scene, const PlacementState& placement, const Property& property)
      : scene_(scene), property_(property) {
    if (property.owner >= Owner::kSurface) {
      index_ = placement.model->materials[property.object];
    } else if (node_ = placement.nodes[property.object]; node_ != kNone) {
      const NodeState& node = scene.nodes[node_];
      index_ = property.owner == Owner::kLight ? node.light : property.owner == Owner::kCamera ? node.camera : node_;
    }
  }

  explicit operator bool() const { return index_ != kNone; }

  /// KHR_animation_pointer gives intensity in candela, as other programs show it. An area light's is converted to nits.
  [[nodiscard]] float unit(float lengthScale) const {
    if (property_.owner != Owner::kLight || property_.offset != offsetof(LightDesc, intensity)) return 1;
    const LightDesc& light = scene_.lights[index_].desc;
    return isAreaLight(light.type) ? lengthScale * lengthScale / candelaPerUnit(light) : 1;
  }

  [[nodiscard]] Float4 read() const {
    switch (property_.owner) {
      case Owner::kVisibility:
        return Float4{scene_.nodes[node_].visible ? 1.F : 0.F};
      case Owner::kLight:
        return fieldOf(scene_.lights[index_].desc);
      case Owner::kCamera:
        return fieldOf(scene_.cameras[index_].data.lens);
      case Owner::kSurface:
        return fieldOf(scene_.data.materials[index_].surface);
      default:
        return fieldOf(scene_.data.materials[index_].textures[property_.slot].sampling);
    }
  }

  void write(Float4 value) const {
    const Float4 old = read();
    if (std::ranges::all_of(std::array{0, 1, 2, 3},
                            [&](std::size_t i) { return i >= property_.width || old[i] == value[i]; }))
      return;
    if (property_.owner == Owner::kVisibility) {
      scene_.nodes[node_].visible = value[0] >= 0.5F;
      scene_.nodes.markMoved(node_);
    } else if (property_.owner == Owner::kLight) {
      setField(scene_.lights[index_].desc, value);
      scene_.lights.refresh(index_);
      scene_.poser.invalidateReach(node_);
    } else if (property_.owner == Owner::kCamera) {
      Lens lens = scene_.cameras[index_].data.lens;
      setField(lens, value);
      if (lens.nearPlane < lens.farPlane && (lens.nearPlane > 0 || lens.projection != Projection::kPerspective))
        scene_.cameras[index_].data.lens = lens;
    } else if (property_.owner == Owner::kSurface) {
      Surface surface = scene_.data.materials[index_].surface;
      setField(surface, value);
      scene_.resources.setSurface(index_, surface);
    } else {
      MaterialRecord::Slot slot = scene_.data.materials[index_].textures[property_.slot];
      setField(slot.sampling, value);
      scene_.resources.setTexture(index_, property_.slot, slot);
    }
  }

 private:
  template <class Struct>
  [[nodiscard]] Float4 fieldOf(const Struct& owner) const {
    Float4 value{};
    std::memcpy(&value, reinterpret_cast<const std::byte*>(&owner) + property_.offset, property_.width * sizeof(float));
    return value;
  }
  template <class Struct>
  void setField(Struct& owner, Float4 value) const {
    std::memcpy(reinterpret_cast<std::byte*>(&owner) + property_.offset, &value, property_.width * sizeof(float));
  }

  SceneState& scene_;
  const Property& property_;
  std::uint32_t node_ = kNone, index_ = kNone;
};

Float4 sampleCurve(const PropertyCurve& curve, float time) {
  return sampleKeys(*curve.keys, curve.property.width, time) * (curve.gain ? sampleKeys(*curve.gain, 1, time)[0] : 1);
}

/// A masked track animates only joints.
float weightOf(const Track& track) { return track.mask.empty() ? track.weight * track.fadeWeight : 0; }

}  // namespace

void AnimatedProperties::update(SceneState& scene, std::uint32_t index) {
  const PlacementState& placement = scene.placements[index];
  const float lengthScale = placement.model->data.lengthScale;
  for (std::span<const Track> rest = placement.mixer.tracks(); !rest.empty();) {
    // The tracks of one layer share it, as they do for joints.
    const Track& first = rest.front();
    const std::span<const Track> layer = tracksOfFirstLayer(rest);
    rest = rest.subspan(layer.size());
    float total = 0;
    for (const Track& track : layer) total += weightOf(track);

    for (const Track& track : layer) {
      for (const PropertyCurve& curve : track.clip->properties) {
        const Store store(scene, placement, curve.property);
        if (!store || weightOf(track) == 0) continue;
        const float unit = curve.isLength ? lengthScale : store.unit(lengthScale);
        const auto [entry, isNew] = driven_.try_emplace(curve.property);
        Driven& driven = entry->second;
        if (isNew) driven = {.rest = store.read(), .min = curve.least * unit, .max = curve.most * unit};
        if (driven.layer == nullptr) driven.value = driven.rest;
        if (std::exchange(driven.layer, &first) != &first) driven.below = driven.value;
        const Float4 value = sampleCurve(curve, static_cast<float>(track.time)) * unit;
        if (track.additive) {
          driven.value += (value - sampleCurve(curve, 0) * unit) * weightOf(track);
        } else if (weightOf(track) == total && total == 1) {
          driven.value = value;
        } else {
          driven.value += (value - driven.below) * (weightOf(track) / std::max(total, 1.F));
        }
      }
    }
  }

  std::erase_if(driven_, [&](const auto& entry) {
    const auto& [property, driven] = entry;
    Float4 value = driven.value;
    for (int i = 0; i < 4; ++i) value[i] = std::fmin(std::fmax(value[i], driven.min), driven.max);
    if (const Store store(scene, placement, property); store)
      store.write(driven.layer != nullptr ? value : driven.rest);
    return driven.layer == nullptr;
  });
  for (auto& [property, driven] : driven_) driven.layer = nullptr;
}

void AnimatedProperties::release(SceneState& scene, std::uint32_t placement) {
  for (const auto& [property, driven] : std::exchange(driven_, {})) {
    if (const Store store(scene, scene.placements[placement], property); store) store.write(driven.rest);
  }
}

}  // namespace sconce
