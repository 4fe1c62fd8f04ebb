#include "viewer/window.hpp"

#include <GLFW/glfw3.h>

#include <span>
#include <utility>

#include "platform/window_system.hpp"

namespace mote::viewer {
namespace {

/// Wayland does not report window positions.
bool has_positions() { return glfwGetPlatform() != GLFW_PLATFORM_WAYLAND; }

GLFWmonitor* monitor_of(GLFWwindow* window) {
  if (GLFWmonitor* filled = glfwGetWindowMonitor(window)) return filled;
  if (!has_positions()) return glfwGetPrimaryMonitor();
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  glfwGetWindowPos(window, &x, &y);
  glfwGetWindowSize(window, &width, &height);
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    int left = 0;
    int top = 0;
    glfwGetMonitorPos(monitor, &left, &top);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    const int across = x + (width / 2) - left;
    const int down = y + (height / 2) - top;
    if (mode != nullptr && across >= 0 && across < mode->width && down >= 0 && down < mode->height) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

std::string last_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "there is no display";
}

}  // namespace

std::unique_ptr<Window> Window::open(Size size, std::string& why) {
  GLFWwindow* handle = nullptr;
  if (platform::init_glfw(why)) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "mote");
    handle = glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), "mote", nullptr, nullptr);
  }
  if (handle != nullptr) return std::unique_ptr<Window>(new Window(handle));
  if (why.empty()) why = last_error();
  glfwTerminate();
  return nullptr;
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
  glfwSetWindowUserPointer(handle, this);
  glfwSetDropCallback(handle, [](GLFWwindow* window, int count, const char** paths) {
    const std::span files(paths, count);
    Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    self.dropped_.assign(files.begin(), files.end());
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window, &x, &y);
    self.drop_position_ = {static_cast<float>(x), static_cast<float>(y)};
  });
}

Window::~Window() { glfwTerminate(); }

Size Window::framebuffer_size() const {
  int width = 0;
  int height = 0;
  if (glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_FALSE) glfwGetFramebufferSize(handle_, &width, &height);
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

float Window::pixel_ratio() const {
  float scale = 1;
  glfwGetWindowContentScale(handle_, &scale, nullptr);
  return scale > 0 ? scale : 1;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the events change this window.
void Window::handle_events(double seconds) {
  if (seconds > 0) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
}

bool Window::take_close_request() {
  const bool asked = glfwWindowShouldClose(handle_) == GLFW_TRUE;
  glfwSetWindowShouldClose(handle_, GLFW_FALSE);
  return asked;
}

std::vector<std::string> Window::take_dropped_files() { return std::exchange(dropped_, {}); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

void Window::restore() { glfwRestoreWindow(handle_); }

bool Window::is_full_screen() const { return glfwGetWindowMonitor(handle_) != nullptr; }

void Window::toggle_full_screen() {
  if (is_full_screen()) {
    glfwSetWindowMonitor(handle_, nullptr, windowed_.x, windowed_.y, windowed_.width, windowed_.height, GLFW_DONT_CARE);
  } else if (GLFWmonitor* monitor = monitor_of(handle_)) {
    if (has_positions()) glfwGetWindowPos(handle_, &windowed_.x, &windowed_.y);
    glfwGetWindowSize(handle_, &windowed_.width, &windowed_.height);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
  }
}

int Window::refresh_rate() const {
  GLFWmonitor* monitor = monitor_of(handle_);
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  return mode != nullptr && mode->refreshRate > 0 ? mode->refreshRate : 60;
}

}  // namespace mote::viewer
