#include "import/svg.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>
#include <memory>

#include "formats/text.hpp"
#include "import/premultiplied.hpp"
#include "import/rsvg.hpp"

namespace mote::app {
namespace {

/// Filters and patterns can make a few lines cost any amount of time.
constexpr std::chrono::seconds max_svg_time(10);

const Rsvg& rsvg() {
  static const Rsvg functions;
  return functions;
}

[[noreturn]] void refuse_svg(GError* error) {
  const std::shared_ptr<GError> owned(error, rsvg().g_error_free);
  refuse("it is not a valid SVG ({})", excerpt(trimmed(error->message), 160));
}

/// librsvg has no base URL, so it loads no file. But it says nothing, and part of the image would be missing.
void refuse_links(std::string_view text) {
  for (std::size_t start = text.find('<'); start != std::string_view::npos; start = text.find('<')) {
    text.remove_prefix(start + 1);
    if (text.starts_with("!--")) text.remove_prefix(std::min(text.find("-->"), text.size()));
    std::string_view tag = text.substr(0, text.find_first_of("<>"));
    std::string_view name = take_word(tag);
    name.remove_prefix(name.find(':') + 1);
    const std::size_t href = tag.find("href=");
    if ((name != "image" && name != "use" && name != "feImage") || href == std::string_view::npos) continue;
    std::string_view target = tag.substr(std::min(href + 6, tag.size()));
    target = trimmed(target.substr(0, target.find_first_of("\"'")));
    if (!target.empty() && !target.starts_with('#') && !target.starts_with("data:"))
      refuse("it links to '{}', and an SVG may read no other file; embed that in it", excerpt(target));
  }
}

Size raster_size(RsvgHandle* handle) {
  double width = 0;
  double height = 0;
  if (rsvg().rsvg_handle_get_intrinsic_size_in_pixels(handle, &width, &height) == 0) {
    gboolean has_box = 0;
    RsvgRectangle box{};
    rsvg().rsvg_handle_get_intrinsic_dimensions(handle, nullptr, nullptr, nullptr, nullptr, &has_box, &box);
    width = box.width;
    height = box.height;
  }
  const bool has_size = width > 0 && height > 0 && std::isfinite(width + height);
  if (!has_size) refuse("the SVG has neither a viewBox nor a width and a height");
  const auto pixels = [longer = std::max(width, height)](double side) {
    return static_cast<std::uint32_t>(std::max(std::round(side / longer * svg_longer_side), 1.0));
  };
  return {pixels(width), pixels(height)};
}

Image rasterise_svg(RsvgHandle* handle) {
  const Size size = raster_size(handle);
  Image image{size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
  const auto width = static_cast<int>(size.width);
  const std::shared_ptr<cairo_surface_t> surface(
      rsvg().cairo_image_surface_create_for_data(image.rgba.data(), cairo_format_argb32, width,
                                                 static_cast<int>(size.height), 4 * width),
      rsvg().cairo_surface_destroy);
  const std::shared_ptr<cairo_t> context(rsvg().cairo_create(surface.get()), rsvg().cairo_destroy);
  const std::shared_ptr<GCancellable> cancellable(rsvg().g_cancellable_new(), rsvg().g_object_unref);
  rsvg().rsvg_handle_set_cancellable_for_rendering(handle, cancellable.get());

  std::promise<void> finished;
  std::future<bool> timed_out = std::async(std::launch::async, [&, done = finished.get_future()] {
    const bool is_late = done.wait_for(max_svg_time) == std::future_status::timeout;
    if (is_late) rsvg().g_cancellable_cancel(cancellable.get());
    return is_late;
  });
  const RsvgRectangle viewport{0, 0, static_cast<double>(size.width), static_cast<double>(size.height)};
  GError* error = nullptr;
  rsvg().rsvg_handle_render_document(handle, context.get(), &viewport, &error);
  finished.set_value();
  if (timed_out.get() && error != nullptr) {
    rsvg().g_error_free(error);
    refuse("the SVG takes more than {} seconds to draw; save it as a PNG", max_svg_time.count());
  }
  if (error != nullptr) refuse_svg(error);
  straighten_bgra(image.rgba);
  return image;
}

}  // namespace

Result<Image> decode_svg(std::string_view bytes) {
  return catch_refusal([&] {
    if (bytes.size() > max_svg_bytes) refuse("the file is larger than the limit of {} MiB", max_svg_bytes >> 20U);
    refuse_links(bytes);
    GError* error = nullptr;
    RsvgHandle* const handle = rsvg().rsvg_handle_new_from_data(bytes.data(), bytes.size(), &error);
    if (handle == nullptr) refuse_svg(error);
    const std::shared_ptr<RsvgHandle> owned(handle, rsvg().g_object_unref);
    rsvg().rsvg_handle_set_dpi(handle, 96);  // As in CSS.
    return rasterise_svg(handle);
  });
}

}  // namespace mote::app
