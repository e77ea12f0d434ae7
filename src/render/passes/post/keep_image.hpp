#pragma once

#include "gpu/resources.hpp"

namespace sconce::render {

/// Has the image, at that size, while it is needed, and frees it otherwise.
inline void keepIf(bool needed, gpu::Image& image, gpu::Device& device, const gpu::ImageDesc& desc, const char* name) {
  if (!needed) {
    image = {};
  } else if (!image || image.desc().width != desc.width || image.desc().height != desc.height) {
    image = {device, desc, name};
  }
}

}  // namespace sconce::render
