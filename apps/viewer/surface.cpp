#include "viewer/surface.hpp"

#include <algorithm>
#include <span>

#include "platform/window_system.hpp"

namespace mote::viewer {

Surface::Surface(app::Gpu& gpu, const Window& window)
    : gpu_(gpu), surface_(platform::create_surface(gpu.adapter().instance.get(), window.handle()), wgpuSurfaceRelease) {
  WGPUSurfaceCapabilities capabilities{};
  wgpuSurfaceGetCapabilities(surface_.get(), gpu.adapter().handle.get(), &capabilities);
  for (const WGPUTextureFormat format : std::span(capabilities.formats, capabilities.formatCount)) {
    if (format == WGPUTextureFormat_BGRA8Unorm || format == WGPUTextureFormat_RGBA8Unorm) format_ = format;
  }
  wgpuSurfaceCapabilitiesFreeMembers(capabilities);
  if (format_ == WGPUTextureFormat_Undefined) {
    app::fail("{} cannot show a window on this display; choose another with --adapter (see mote info)",
              gpu.adapter().name);
  }
}

void Surface::show(Size size, const std::function<void(WGPUTextureView)>& draw) {
  // wgpu-native aborts on a size that it cannot configure.
  if (size.width == 0 || size.height == 0 ||
      std::max(size.width, size.height) > gpu_.adapter().limits.maxTextureDimension2D)
    return;
  if (std::exchange(configured_, size) != size) {
    gpu_.finish();
    const WGPUSurfaceConfiguration configuration{.device = gpu_.device(),
                                                 .format = format_,
                                                 .usage = WGPUTextureUsage_RenderAttachment,
                                                 .width = size.width,
                                                 .height = size.height,
                                                 .alphaMode = WGPUCompositeAlphaMode_Auto,
                                                 .presentMode = WGPUPresentMode_Fifo};
    wgpuSurfaceConfigure(surface_.get(), &configuration);
  }
  WGPUSurfaceTexture next{};
  wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
  const app::Owned<WGPUTexture> texture(next.texture, wgpuTextureRelease);
  if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal &&
      next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
    configured_ = {};
    return;
  }
  const app::Owned<WGPUTextureView> view(wgpuTextureCreateView(texture.get(), nullptr), wgpuTextureViewRelease);
  draw(view.get());
  wgpuSurfacePresent(surface_.get());
}

}  // namespace mote::viewer
