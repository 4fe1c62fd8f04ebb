// Pixels, as a host decodes them for the library.
#pragma once

#include <cstdint>
#include <vector>

#include "mote/scene.hpp"

struct WGPUTextureViewImpl;

namespace mote {

inline constexpr std::uint32_t max_image_side = 4096;

/// Eight bits a channel, sRGB, straight alpha, top row first.
struct Image {
  Size size;
  std::vector<std::uint8_t> rgba;

  /// In place of `rgba`, for a draw's `texture`: a 2D WGPUTextureView of the host's own, with TextureBinding usage.
  /// What a shader reads from it is taken as linear, with straight alpha. The next `prepare` after the load copies it,
  /// and Engine::refresh_texture does so again.
  WGPUTextureViewImpl* texture = nullptr;

  bool operator==(const Image&) const = default;
};

inline constexpr std::size_t max_spawned_text_bytes = 4096;  ///< Of a `text` module's text.

/// Shaped text, with each line centred. Its alpha is the glyphs' coverage, and it is white but for colour glyphs. Empty
/// margins do not matter.
struct TextImage {
  Image image;
  float pixels_per_em = 0;  ///< 256 is ample, and a long text needs less to fit.
};

}  // namespace mote
