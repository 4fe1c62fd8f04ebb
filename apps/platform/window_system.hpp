// What GLFW leaves to each window system. Only the viewer links to this.
#pragma once

#include <string>

#include "mote/engine.hpp"

struct GLFWwindow;

namespace mote::platform {

/// Initialises GLFW on a window system that WebGPU can draw to. If it fails and `why` is empty, GLFW has the error.
bool init_glfw(std::string& why);

WGPUSurface create_surface(WGPUInstance instance, GLFWwindow* window);

}  // namespace mote::platform
