#pragma once

#include "export/sink.hpp"

namespace mote::app {

struct Video {
  std::string name;  ///< Its extension decides the format.
  Size size;
  double fps = 60;
  bool transparent = false;
};

bool is_video(const std::string& extension);

/// Starts ffmpeg, from PATH. Frames must be of `Kind::srgb8`.
std::unique_ptr<Sink> video_sink(const Video& video);

}  // namespace mote::app
