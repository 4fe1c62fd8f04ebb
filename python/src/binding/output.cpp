// Images and videos, from arrays to files.
#include "binding/arrays.hpp"
#include "binding/bindings.hpp"
#include "common/files.hpp"
#include "common/png.hpp"
#include "export/video.hpp"

namespace mote::python {
namespace {

struct VideoWriter {
  std::unique_ptr<app::Sink> sink;
};

}  // namespace

void bind_output(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  module.def("encode_png", [](const Pixels& pixels) {
    const std::string png = [&] {
      const nb::gil_scoped_release released;
      return app::encode_png(to_image(pixels));
    }();
    return nb::bytes(png.data(), png.size());
  });
  module.def(
      "write_png",
      [](const std::string& path, const Pixels& pixels) { app::write_file(path, app::encode_png(to_image(pixels))); },
      without_gil);
  module.def("is_video", [](const std::string& path) { return app::is_video(app::extension_of(path)); });

  nb::class_<VideoWriter>(module, "VideoWriter")
      .def(
          "__init__",
          [](VideoWriter* self, const std::string& path, std::uint32_t width, std::uint32_t height, double fps,
             bool transparent) { new (self) VideoWriter{app::video_sink({path, {width, height}, fps, transparent})}; },
          without_gil)
      .def(
          "write",
          [](VideoWriter& self, const Pixels& pixels) {
            Image image = to_image(pixels);
            self.sink->write({.size = image.size, .bytes = std::move(image.rgba)});
          },
          without_gil)
      .def(
          "finish", [](VideoWriter& self) { self.sink->finish(); }, without_gil)
      .def("close", [](VideoWriter& self) { self.sink.reset(); }, without_gil);
}

}  // namespace mote::python
