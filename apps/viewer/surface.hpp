#pragma once

#include <functional>

#include "common/gpu.hpp"
#include "viewer/window.hpp"

namespace mote::viewer {

/// The window's WebGPU surface (swap chain).
class Surface {
public:
  Surface(app::Gpu& gpu, const Window& window);

  /// Never an sRGB format: the stage and the panels both write encoded colours.
  [[nodiscard]] WGPUTextureFormat format() const { return format_; }

  /// Calls `draw` with the next texture, and presents it. Skips the frame if the window has just changed.
  void show(Size size, const std::function<void(WGPUTextureView)>& draw);

private:
  app::Gpu& gpu_;
  app::Owned<WGPUSurface> surface_;
  WGPUTextureFormat format_ = WGPUTextureFormat_Undefined;
  Size configured_;
};

}  // namespace mote::viewer
