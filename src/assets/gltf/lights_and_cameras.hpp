#pragma once

#include "assets/gltf/document.hpp"
#include "assets/model_data.hpp"

// Both lists keep the file's order. A value out of range is replaced, with a warning: it should not cost the level.

namespace sconce::gltf {

std::vector<LightDesc> readLights(const Document& document);
std::vector<CameraData> readCameras(const Document& document);

}  // namespace sconce::gltf
