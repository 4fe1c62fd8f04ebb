#include "platform/window_system.hpp"

#define GLFW_EXPOSE_NATIVE_COCOA
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <objc/message.h>
#include <objc/runtime.h>

namespace mote::platform {
namespace {

template <class Result = id, class... Arguments>
Result send(id receiver, const char* selector, Arguments... arguments) {
  return reinterpret_cast<Result (*)(id, SEL, Arguments...)>(objc_msgSend)(receiver, sel_registerName(selector),
                                                                           arguments...);
}

}  // namespace

bool init_glfw(std::string& /*why*/) { return glfwInit() == GLFW_TRUE; }

WGPUSurface create_surface(WGPUInstance instance, GLFWwindow* window) {
  id layer = send(reinterpret_cast<id>(objc_getClass("CAMetalLayer")), "layer");
  id view = send(glfwGetCocoaWindow(window), "contentView");
  send<void>(view, "setLayer:", layer);
  send<void>(view, "setWantsLayer:", YES);
  WGPUSurfaceSourceMetalLayer source{.chain = {.sType = WGPUSType_SurfaceSourceMetalLayer}, .layer = layer};
  const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

}  // namespace mote::platform
