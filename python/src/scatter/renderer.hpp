#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/render_target.hpp"
#include "gpu/texture.hpp"
#include "scatter/cloud.hpp"
#include "wgsl/scatter.hpp"

namespace mote::python {

/// Bins points into pixels with integer atomics, so that the image does not depend on their order.
class Renderer {
public:
  explicit Renderer(Kernels& kernels);

  Image render(const Cloud& cloud, const wgsl::ScatterView& view, std::span<const std::byte> colormap);

  /// See profile.wgsl. An empty slice gives 0.
  std::vector<float> profile(const Cloud& cloud, const wgsl::ScatterView& view);

private:
  void resize(const wgsl::ScatterView& view);
  void for_each_point(const Cloud& cloud, std::string_view kernel, const gpu::Bindings& bindings);

  Kernels& kernels_;
  gpu::Buffer view_;
  gpu::Buffer colormap_;
  gpu::Buffer histogram_;
  gpu::Buffer nearest_;
  gpu::Buffer sums_;
  gpu::Buffer carries_;
  gpu::Buffer resolved_;
  gpu::Texture image_;
  std::optional<app::Readback> readback_;
};

}  // namespace mote::python
