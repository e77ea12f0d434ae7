#pragma once

#include "assets/model_data.hpp"
#include "assets/textures/prepared_texture.hpp"

namespace sconce {

/// Prepares each of a model's images for what its materials mean by it, and for a device that has all BC formats.
std::vector<PreparedImage> prepareImages(const ModelData& model, const std::function<void(float)>& listener);

}  // namespace sconce
