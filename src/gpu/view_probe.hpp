#pragma once

#include <fmt/format.h>

#include "base/failure.hpp"
#include "gpu/shader.hpp"

namespace mote::gpu {

/// WebGPU's C API tells nothing about a texture view. This finds out whether one can be bound as a WGSL type, so that
/// an error can name the host's field. Where errors come later, as in a browser, it accepts any.
class ViewProbe {
public:
  ViewProbe(Device& device, std::string_view type)
      : layout_(device, "a host's texture", fmt::format("@group(0) @binding(0) var view: {};", type),
                WGPUShaderStage_Compute) {}

  /// An Allocation must track the view, since the bind group is cached.
  [[nodiscard]] bool accepts(WGPUTextureView view) const {
    return static_cast<bool>(attempt([&] { return layout_.bind({{BindingName{"view"}, view}}); }));
  }

private:
  Shader layout_;
};

}  // namespace mote::gpu
