// The one file that knows window systems. X11 and Wayland are tested. The macOS and Windows parts have never been
// compiled or run.
#include "viewer/native_surface.hpp"

#ifdef __APPLE__
#define GLFW_EXPOSE_NATIVE_COCOA
#include <objc/message.h>
#include <objc/runtime.h>
#elif defined(_WIN32)
#define GLFW_EXPOSE_NATIVE_WIN32
#else
#define GLFW_EXPOSE_NATIVE_X11
#define GLFW_EXPOSE_NATIVE_WAYLAND
#endif

#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

namespace mote::viewer {
namespace {

template <class Source>
WGPUSurface create_from(WGPUInstance instance, Source source) {
  const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

#ifdef __APPLE__
template <class Result = id, class... Arguments>
Result send(id receiver, const char* selector, Arguments... arguments) {
  return reinterpret_cast<Result (*)(id, SEL, Arguments...)>(objc_msgSend)(receiver, sel_registerName(selector),
                                                                           arguments...);
}
#endif

}  // namespace

WGPUSurface create_surface(WGPUInstance instance, GLFWwindow* window) {
#ifdef __APPLE__
  id layer = send(reinterpret_cast<id>(objc_getClass("CAMetalLayer")), "layer");
  id view = send(glfwGetCocoaWindow(window), "contentView");
  send<void>(view, "setLayer:", layer);
  send<void>(view, "setWantsLayer:", YES);
  return create_from(
      instance, WGPUSurfaceSourceMetalLayer{.chain = {.sType = WGPUSType_SurfaceSourceMetalLayer}, .layer = layer});
#elif defined(_WIN32)
  return create_from(instance, WGPUSurfaceSourceWindowsHWND{.chain = {.sType = WGPUSType_SurfaceSourceWindowsHWND},
                                                            .hinstance = GetModuleHandle(nullptr),
                                                            .hwnd = glfwGetWin32Window(window)});
#else
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) {
    return create_from(instance,
                       WGPUSurfaceSourceWaylandSurface{.chain = {.sType = WGPUSType_SurfaceSourceWaylandSurface},
                                                       .display = glfwGetWaylandDisplay(),
                                                       .surface = glfwGetWaylandWindow(window)});
  }
  return create_from(instance, WGPUSurfaceSourceXlibWindow{.chain = {.sType = WGPUSType_SurfaceSourceXlibWindow},
                                                           .display = glfwGetX11Display(),
                                                           .window = glfwGetX11Window(window)});
#endif
}

}  // namespace mote::viewer
