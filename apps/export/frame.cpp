#include "export/frame.hpp"

#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>

#include <exception>
#include <filesystem>

#include "common/png.hpp"

namespace mote::app {
namespace {

constexpr const char* fingerprint_key = "moteFingerprint";

std::string encode_exr(const Frame& frame) {
  const auto [width, height] = frame.size;
  Imf::StdOSStream stream;
  {
    Imf::Header header(static_cast<int>(width), static_cast<int>(height));
    if (!frame.fingerprint.empty()) header.insert(fingerprint_key, Imf::StringAttribute(frame.fingerprint));
    Imf::RgbaOutputFile file(stream, header, Imf::WRITE_RGBA, 0);
    file.setFrameBuffer(reinterpret_cast<const Imf::Rgba*>(frame.bytes.data()), 1, width);
    file.writePixels(static_cast<int>(height));
  }
  return stream.str();
}

bool is_complete_exr(const std::string& name, const std::string& fingerprint) {
  try {
    Imf::RgbaInputFile file(name.c_str(), 0);
    const auto* found = file.header().findTypedAttribute<Imf::StringAttribute>(fingerprint_key);
    if (found == nullptr || found->value() != fingerprint || file.dataWindow().min != Imath::V2i(0)) return false;
    // The last row is last in the file. With a stride of 0, any row lands in this one.
    std::vector<Imf::Rgba> row(static_cast<std::size_t>(file.dataWindow().max.x) + 1);
    file.setFrameBuffer(row.data(), 1, 0);
    file.readPixels(file.dataWindow().max.y);
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace

std::string encode(Frame frame) {
  if (frame.kind == Frame::Kind::linear) return encode_exr(frame);
  return encode_png({frame.size, std::move(frame.bytes)}, {fingerprint_key, frame.fingerprint});
}

bool is_complete_frame(const std::string& name, Frame::Kind kind, const std::string& fingerprint) {
  // Opening a pipe would wait for ever.
  if (std::error_code missing; !std::filesystem::is_regular_file(name, missing)) return false;
  return kind == Frame::Kind::linear ? is_complete_exr(name, fingerprint)
                                     : is_complete_png(name, {fingerprint_key, fingerprint});
}

}  // namespace mote::app
