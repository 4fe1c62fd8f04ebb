#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mote/scene.hpp"

namespace mote::app {

/// A rendered image, top row first.
struct Frame {
  enum class Kind : std::uint8_t {
    srgb8,   ///< Four bytes a pixel: sRGB, and straight alpha.
    linear,  ///< Four half floats a pixel: linear HDR colour, and premultiplied alpha.
  };

  static constexpr std::uint32_t bytes_per_pixel(Kind kind) { return kind == Kind::srgb8 ? 4 : 8; }

  std::uint64_t number = 0;
  Kind kind = Kind::srgb8;
  Size size;
  std::vector<std::uint8_t> bytes;
  std::string fingerprint;  ///< Written into its file, if there is one.
};

/// As a PNG file if it is sRGB, and as an EXR if it is linear.
std::string encode(Frame frame);

/// Whether the file is a frame that was encoded with this fingerprint, and is not truncated. Reads only a small part.
bool is_complete_frame(const std::string& name, Frame::Kind kind, const std::string& fingerprint);

}  // namespace mote::app
