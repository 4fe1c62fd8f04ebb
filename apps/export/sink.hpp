// Where frames go: to files of their own, into one sprite sheet, or into a video.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "export/frame.hpp"

namespace mote::app {

/// Whatever has not been finished when it is destroyed leaves no file.
class Sink {
public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  /// In order of their numbers.
  virtual void write(Frame frame) = 0;
  virtual void finish() = 0;
};

std::unique_ptr<Sink> files_sink(std::function<std::string(std::uint64_t frame)> name_of, Size size);

/// Frames from 0 fill it row by row. A transparent PNG has its colour dilated; an EXR is premultiplied.
std::unique_ptr<Sink> sheet_sink(const std::string& name, Size cells, Size cell_size, Frame::Kind kind,
                                 bool transparent);

}  // namespace mote::app
