#include <bit>

#include "binding/arrays.hpp"
#include "binding/bindings.hpp"
#include "binding/device.hpp"
#include "scatter/renderer.hpp"

namespace mote::python {
namespace {

struct Plot {
  Plot(Kernels& kernels, std::uint32_t count, std::uint32_t dimensions, std::uint32_t planes)
      : cloud(kernels, count, dimensions, planes), renderer(kernels) {}

  Cloud cloud;
  Renderer renderer;
};

template <glm::length_t N, class T>
void bind_vector(nb::class_<wgsl::ScatterView>& view, const char* name, glm::vec<N, T> wgsl::ScatterView::* field) {
  using Array = std::array<T, N>;
  view.def_prop_rw(
      name, [field](const wgsl::ScatterView& self) { return std::bit_cast<Array>(self.*field); },
      [field](wgsl::ScatterView& self, const Array& value) { self.*field = std::bit_cast<glm::vec<N, T>>(value); });
}

void bind_view(nb::module_& module) {
  using View = wgsl::ScatterView;
  nb::class_<View> view(module, "ScatterView");
  view.def(nb::init())
      .def_rw("inverse_distance", &View::inverse_distance)
      .def_rw("channels", &View::channels)
      .def_rw("color_plane", &View::color_plane)
      .def_rw("value_min", &View::value_min)
      .def_rw("value_scale", &View::value_scale)
      .def_rw("density", &View::density)
      .def_rw("is_surface", &View::is_surface)
      .def_rw("point_size", &View::point_size)
      .def_rw("eye_dome", &View::eye_dome);
  bind_vector(view, "center", &View::center);
  bind_vector(view, "center_remainder", &View::center_remainder);
  bind_vector(view, "right", &View::right);
  bind_vector(view, "down", &View::down);
  bind_vector(view, "forward", &View::forward);
  bind_vector(view, "size", &View::size);
  bind_vector(view, "background", &View::background);
  module.attr("DENSITY_SCALES") = std::map<std::string, std::uint32_t>{
      {"linear", wgsl::DENSITY_LINEAR}, {"log", wgsl::DENSITY_LOG}, {"equalize", wgsl::DENSITY_EQUALIZE}};
}

}  // namespace

void bind_scatter(nb::module_& module) {
  using Self = OnDevice<Plot>;
  using Colormap = nb::ndarray<const std::uint8_t, nb::shape<wgsl::COLORMAP_SIZE, 4>, nb::c_contig, nb::device::cpu>;
  bind_view(module);
  nb::class_<Self>(module, "Plot")
      .def("__init__",
           [](Self* self, const std::shared_ptr<Device>& shared, std::uint32_t count, std::uint32_t dimensions,
              std::uint32_t planes) {
             new (self) Self(shared, [&](Device& device) {
               return std::make_unique<Plot>(device.kernels(), count, dimensions, planes);
             });
           })
      .def(
          "map_batch",
          [](Self& self) {
            const Cloud::Batch batch = self.run([](Plot& plot) { return plot.cloud.map_batch(); });
            return nb::ndarray<nb::numpy, float>(batch.words, {batch.planes, batch.count});
          },
          nb::rv_policy::reference_internal)
      .def("submit_batch", [](Self& self) { self.run([](Plot& plot) { plot.cloud.submit_batch(); }); })
      .def("profile",
           [](Self& self, const wgsl::ScatterView& view) {
             return self.run([&](Plot& plot) { return plot.renderer.profile(plot.cloud, view); });
           })
      .def("render", [](Self& self, const wgsl::ScatterView& view, const Colormap& colormap) {
        const std::span colors = std::as_bytes(std::span(colormap.data(), colormap.size()));
        return to_numpy(self.run([&](Plot& plot) { return plot.renderer.render(plot.cloud, view, colors); }));
      });
}

}  // namespace mote::python
