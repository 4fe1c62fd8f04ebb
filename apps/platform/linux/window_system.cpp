#include "platform/window_system.hpp"

#define GLFW_EXPOSE_NATIVE_X11
#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

#include <cstdint>
#include <cstdlib>
#include <utility>

namespace mote::platform {
namespace {

template <class Source>
WGPUSurface create_from(WGPUInstance instance, Source source) {
  const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

}  // namespace

bool init_glfw(std::string& why) {
  for (const auto& [platform, variable] :
       {std::pair(GLFW_PLATFORM_WAYLAND, "WAYLAND_DISPLAY"), std::pair(GLFW_PLATFORM_X11, "DISPLAY")}) {
    if (std::getenv(variable) == nullptr) continue;
    glfwInitHint(GLFW_PLATFORM, platform);
    const bool started = glfwInit() == GLFW_TRUE;
    // wgpu-native aborts on a kind of window that no driver knows, and some know only X11's.
    std::uint32_t extensions = 0;
    if (started && glfwGetRequiredInstanceExtensions(&extensions) != nullptr) {
      why.clear();
      return true;
    }
    const char* error = nullptr;
    glfwGetError(&error);
    why = error != nullptr ? error : "";
    if (started) why = "no Vulkan driver here can draw to this kind of display";
    glfwTerminate();
  }
  return false;
}

WGPUSurface create_surface(WGPUInstance instance, GLFWwindow* window) {
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) {
    return create_from(instance,
                       WGPUSurfaceSourceWaylandSurface{.chain = {.sType = WGPUSType_SurfaceSourceWaylandSurface},
                                                       .display = glfwGetWaylandDisplay(),
                                                       .surface = glfwGetWaylandWindow(window)});
  }
  return create_from(instance, WGPUSurfaceSourceXlibWindow{.chain = {.sType = WGPUSType_SurfaceSourceXlibWindow},
                                                           .display = glfwGetX11Display(),
                                                           .window = glfwGetX11Window(window)});
}

}  // namespace mote::platform
