#pragma once

#include <map>

#include "gpu/buffer.hpp"
#include "gpu/texture.hpp"

namespace mote {

/// A solid's mesh, on the GPU.
struct SolidMesh {
  SolidMesh(gpu::Device& device, const Mesh& mesh);

  gpu::Buffer vertices;
  // These are only for a mesh that is coloured. What it lacks is one white element.
  gpu::Buffer colors;
  std::map<const Image*, gpu::Texture> textures;  ///< Of its parts. One is under null.
};

}  // namespace mote
