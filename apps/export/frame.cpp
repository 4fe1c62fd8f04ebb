#include "export/frame.hpp"

#include <ImfRgbaFile.h>
#include <ImfStdIO.h>

#include "common/png.hpp"

namespace mote::app {
namespace {

std::string encode_exr(const Frame& frame) {
  const auto [width, height] = frame.size;
  Imf::StdOSStream stream;
  {
    const Imf::Header header(static_cast<int>(width), static_cast<int>(height));
    Imf::RgbaOutputFile file(stream, header, Imf::WRITE_RGBA, 0);
    file.setFrameBuffer(reinterpret_cast<const Imf::Rgba*>(frame.bytes.data()), 1, width);
    file.writePixels(static_cast<int>(height));
  }
  return stream.str();
}

}  // namespace

std::string encode(Frame frame) {
  return frame.kind == Frame::Kind::linear ? encode_exr(frame) : encode_png({frame.size, std::move(frame.bytes)});
}

}  // namespace mote::app
