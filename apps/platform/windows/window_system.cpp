#include "platform/window_system.hpp"

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

namespace mote::platform {

bool init_glfw(std::string& /*why*/) { return glfwInit() == GLFW_TRUE; }

WGPUSurface create_surface(WGPUInstance instance, GLFWwindow* window) {
  WGPUSurfaceSourceWindowsHWND source{.chain = {.sType = WGPUSType_SurfaceSourceWindowsHWND},
                                      .hinstance = GetModuleHandleW(nullptr),
                                      .hwnd = glfwGetWin32Window(window)};
  const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

}  // namespace mote::platform
