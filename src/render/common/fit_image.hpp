#pragma once

#include "gpu/resources.hpp"

namespace sconce::render {

/// Makes the image anew unless it exists at that width and height.
inline void fitImage(gpu::Image& image, gpu::Device& device, const gpu::ImageDesc& desc, const char* name) {
  if (!image || image.desc().width != desc.width || image.desc().height != desc.height) image = {device, desc, name};
}

/// As `fitImage` while the image is needed. Otherwise it frees it.
inline void fitImageIf(bool needed, gpu::Image& image, gpu::Device& device, const gpu::ImageDesc& desc,
                       const char* name) {
  if (needed) {
    fitImage(image, device, desc, name);
  } else {
    image = {};
  }
}

}  // namespace sconce::render
