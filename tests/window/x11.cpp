#include "x11.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace mote::test {
namespace {

Atom atom(Display* display, const char* name) { return XInternAtom(display, name, False); }

void send(Display* display, Window window, const char* type, const std::array<unsigned long, 5>& words) {
  XEvent event{.xclient = {.type = ClientMessage, .window = window, .message_type = atom(display, type), .format = 32}};
  std::ranges::copy(words, event.xclient.data.l);
  XSendEvent(display, window, False, NoEventMask, &event);
  XFlush(display);
}

void set_text(Display* display, Window window, Atom property, Atom type, const std::string& text) {
  XChangeProperty(display, window, property, type, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
}

}  // namespace

X11::X11(const std::string& display) {
  Display* opened = XOpenDisplay(display.c_str());
  if (opened == nullptr) throw std::runtime_error("cannot open the display " + display);
  display_.reset(opened, XCloseDisplay);
}

void X11::set_dots_per_inch(int dpi) const {
  Display* display = display_.get();
  set_text(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING,
           "Xft.dpi: " + std::to_string(dpi) + "\n");
  XSync(display, False);
}

Image X11::grab(WindowId window) const {
  XWindowAttributes shape{};
  XGetWindowAttributes(display_.get(), window, &shape);
  Image image{.size = {static_cast<std::uint32_t>(shape.width), static_cast<std::uint32_t>(shape.height)}};
  XImage* pixels = XGetImage(display_.get(), window, 0, 0, image.size.width, image.size.height, AllPlanes, ZPixmap);
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      const unsigned long argb = XGetPixel(pixels, x, y) | 0xff000000U;
      for (const unsigned shift : {16U, 8U, 0U, 24U}) image.rgba.push_back(static_cast<std::uint8_t>(argb >> shift));
    }
  }
  XDestroyImage(pixels);
  return image;
}

void X11::ask_to_close(WindowId window) const {
  send(display_.get(), window, "WM_PROTOCOLS", {atom(display_.get(), "WM_DELETE_WINDOW")});
}

void X11::drop(WindowId window, const std::string& uri) const {
  constexpr unsigned long version = 5UL << 24U;
  Display* display = display_.get();
  const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display, atom(display, "XdndSelection"), source, CurrentTime);
  send(display, window, "XdndEnter", {source, version, atom(display, "text/uri-list")});
  send(display, window, "XdndDrop", {source});

  XEvent event{};
  while (event.type != SelectionRequest) XNextEvent(display, &event);
  const XSelectionRequestEvent request = event.xselectionrequest;
  set_text(display, request.requestor, request.property, request.target, uri + "\r\n");
  event.xselection = {.type = SelectionNotify,
                      .requestor = request.requestor,
                      .selection = request.selection,
                      .target = request.target,
                      .property = request.property};
  XSendEvent(display, request.requestor, False, NoEventMask, &event);
  XSync(display, False);
}

}  // namespace mote::test
