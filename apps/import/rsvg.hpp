// The part of the stable C ABI of librsvg, cairo and GLib that mote calls. It is declared here so that a build needs
// none of their headers, which take pkg-config and five development packages to find.
#pragma once

#include <cstddef>
#include <cstdint>

#include "import/lazy_library.hpp"

namespace mote::app {

struct GCancellable;
struct RsvgHandle;
struct cairo_t;
struct cairo_surface_t;

struct GError {
  std::uint32_t domain;
  int code;
  char* message;
};

struct RsvgRectangle {
  double x;
  double y;
  double width;
  double height;
};

using gboolean = int;
inline constexpr int cairo_format_argb32 = 0;

struct Rsvg {
  LazyLibrary rsvg{"rsvg-2", 2};
  LazyLibrary cairo{"cairo", 2, &rsvg};
  LazyLibrary gio{"gio-2.0", 0, &rsvg};
  LazyLibrary glib{"glib-2.0", 0, &rsvg};
  LazyLibrary gobject{"gobject-2.0", 0, &rsvg};

  MOTE_LAZY_FUNCTION_AS(rsvg, rsvg_handle_get_intrinsic_dimensions,
                        void(RsvgHandle*, gboolean* has_width, void* width, gboolean* has_height, void* height,
                             gboolean* has_view_box, RsvgRectangle* view_box));
  MOTE_LAZY_FUNCTION_AS(rsvg, rsvg_handle_get_intrinsic_size_in_pixels,
                        gboolean(RsvgHandle*, double* width, double* height));
  MOTE_LAZY_FUNCTION_AS(rsvg, rsvg_handle_new_from_data, RsvgHandle*(const char* data, std::size_t size, GError**));
  MOTE_LAZY_FUNCTION_AS(rsvg, rsvg_handle_render_document,
                        gboolean(RsvgHandle*, cairo_t*, const RsvgRectangle* viewport, GError**));
  MOTE_LAZY_FUNCTION_AS(rsvg, rsvg_handle_set_cancellable_for_rendering, void(RsvgHandle*, GCancellable*));
  MOTE_LAZY_FUNCTION_AS(rsvg, rsvg_handle_set_dpi, void(RsvgHandle*, double));
  MOTE_LAZY_FUNCTION_AS(cairo, cairo_create, cairo_t*(cairo_surface_t*));
  MOTE_LAZY_FUNCTION_AS(cairo, cairo_destroy, void(cairo_t*));
  MOTE_LAZY_FUNCTION_AS(cairo, cairo_image_surface_create_for_data,
                        cairo_surface_t*(unsigned char*, int format, int width, int height, int stride));
  MOTE_LAZY_FUNCTION_AS(cairo, cairo_surface_destroy, void(cairo_surface_t*));
  MOTE_LAZY_FUNCTION_AS(gio, g_cancellable_cancel, void(GCancellable*));
  MOTE_LAZY_FUNCTION_AS(gio, g_cancellable_new, GCancellable*());
  MOTE_LAZY_FUNCTION_AS(glib, g_error_free, void(GError*));
  MOTE_LAZY_FUNCTION_AS(gobject, g_object_unref, void(void*));
};

}  // namespace mote::app
