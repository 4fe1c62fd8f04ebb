#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mote/scene.hpp"

namespace mote::app {

/// A finished picture, top row first.
struct Frame {
  enum class Kind : std::uint8_t {
    screen,  ///< Four bytes a pixel: sRGB, and straight alpha.
    linear,  ///< Four half floats a pixel: light, and premultiplied alpha.
  };

  static constexpr std::uint32_t bytes_per_pixel(Kind kind) { return kind == Kind::screen ? 4 : 8; }

  std::uint64_t number = 0;
  Kind kind = Kind::screen;
  Size size;
  std::vector<std::uint8_t> bytes;
  std::string fingerprint;  ///< Written into its file, if there is one.
};

/// As a PNG file if it is for the screen, and otherwise as an EXR.
std::string encode(Frame frame);

/// Whether the file is a frame that was encoded with this fingerprint, and is not cut short. It reads little of it.
bool is_complete_frame(const std::string& name, Frame::Kind kind, const std::string& fingerprint);

}  // namespace mote::app
