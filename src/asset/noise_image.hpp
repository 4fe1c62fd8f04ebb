#pragma once

#include <memory>

#include "mote/effect.hpp"

namespace mote {

/// What a material's Texture key is without a file: tiling fractal noise in red and in green, each about uniformly
/// distributed. Blue and alpha are 1, so that it serves as a normal map too.
const std::shared_ptr<const Image>& noise_image();

}  // namespace mote
