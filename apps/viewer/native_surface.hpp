#pragma once

#include "mote/engine.hpp"

struct GLFWwindow;

namespace mote::viewer {

WGPUSurface create_surface(WGPUInstance instance, GLFWwindow* window);

}  // namespace mote::viewer
