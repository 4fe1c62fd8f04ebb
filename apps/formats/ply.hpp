#pragma once

#include <string_view>

#include "formats/decode.hpp"

namespace mote::app {

/// Turk's Polygon File Format, in any of its three encodings. Throws a Refusal.
Model read_ply(std::string_view bytes, ModelUse use, const TextureReader& read_texture);

}  // namespace mote::app
