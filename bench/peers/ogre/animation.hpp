#pragma once

#include <OgreSceneNode.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>

namespace peer {

using namespace Ogre;

// An accessor's components as doubles (exact for every glTF component type).
inline std::vector<double> readAccessor(const tinygltf::Model& model, int index) {
  const tinygltf::Accessor& a = model.accessors.at(index);
  if (a.sparse.isSparse) throw std::runtime_error("sparse accessors are not supported");
  const tinygltf::BufferView& view = model.bufferViews.at(a.bufferView);
  const auto& data = model.buffers.at(view.buffer).data;
  const size_t n = tinygltf::GetNumComponentsInType(a.type), size = tinygltf::GetComponentSizeInBytes(a.componentType);
  const size_t stride = a.ByteStride(view), start = view.byteOffset + a.byteOffset;
  if (!a.count || start + (a.count - 1) * stride + n * size > data.size())
    throw std::runtime_error("accessor outside its buffer");
  std::vector<double> out(a.count * n);
  for (size_t i = 0; i < out.size(); ++i) {
    const unsigned char* p = &data[start + i / n * stride + i % n * size];
    auto get = [&](auto v, double max) {
      memcpy(&v, p, sizeof v);
      return a.normalized ? v / max : double(v);
    };
    switch (a.componentType) {
      case TINYGLTF_COMPONENT_TYPE_FLOAT:
        out[i] = get(float(), 1);
        break;
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        out[i] = get(uint32_t(), 1);
        break;
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        out[i] = get(uint16_t(), 65535);
        break;
      case TINYGLTF_COMPONENT_TYPE_SHORT:
        out[i] = get(int16_t(), 32767);
        break;
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        out[i] = get(uint8_t(), 255);
        break;
      default:
        out[i] = get(int8_t(), 127);
    }
  }
  return out;
}

inline Vector3 vec3(const double* v) { return Vector3(Real(v[0]), Real(v[1]), Real(v[2])); }
inline Quaternion quat(const double* v) { return Quaternion(Real(v[3]), Real(v[0]), Real(v[1]), Real(v[2])); }

struct Channel {
  SceneNode* node;
  char path;  // t, r or s
  bool step;
  std::vector<double> times, values;
  void apply(double t) const {
    const size_t upper = std::upper_bound(times.begin(), times.end(), t) - times.begin();
    const size_t a = upper ? upper - 1 : 0, b = std::min(upper, times.size() - 1);
    const Real f = a == b || step ? 0 : Real((t - times[a]) / (times[b] - times[a]));
    if (path == 'r')
      return node->setOrientation(Quaternion::Slerp(f, quat(&values[4 * a]), quat(&values[4 * b]), true));
    const Vector3 v = vec3(&values[3 * a]) * (1 - f) + vec3(&values[3 * b]) * f;
    if (path == 't')
      node->setPosition(v);
    else
      node->setScale(v);
  }
};

}  // namespace peer
