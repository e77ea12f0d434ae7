#pragma once

#include "assets/gltf/resources.hpp"
#include "assets/model_data.hpp"

namespace sconce {

/// A look, with the images that it names and the model has not read yet.
struct LoadedLook {
  LookFile file;
  std::vector<ImageData> images;  ///< Named by their files.
};

/// `text` may be empty. Errors name the look's file. An image that cannot be read is warned about.
LoadedLook loadLook(std::string_view text, const ModelData& model, gltf::Resources& resources,
                    gltf::Warnings& warnings);

/// Gives the model the images that its marks name, and if `wanted` the look beside it.
void loadMarkImagesAndLook(ModelData& model, bool wanted, gltf::Resources& resources, gltf::Warnings& warnings);

}  // namespace sconce
